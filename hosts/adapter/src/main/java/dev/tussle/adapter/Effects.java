// Made by `cargo vocabulary`. Do not edit.
// spotless:off
package dev.tussle.adapter;

import dev.tussle.Effect;
import org.jspecify.annotations.Nullable;

/**
 * How a game carries out each effect. There is no default, so an adapter that lacks one does not compile. Extend
 * {@link Actions}, which has those that are the same in every Minecraft server.
 */
public interface Effects<W, E> {
    /** Shows a message. The channel is {@code chat}, {@code action_bar}, {@code title} or {@code subtitle}. Treat any other as {@code chat}. A title may have its times, in ticks. */
    void message(Effect.Message effect, Effect.MessageOptions options, Scene<W, E> scene);

    /** Shows text that drifts through the world. Each tick it moves by its velocity, which is then multiplied by {@code drag} and loses {@code gravity} upwards. It is removed after {@code ticks} moves. */
    void floatingText(W world, Effect.FloatingText effect, Scene<W, E> scene);

    /** Hurts an entity, which leads to a {@code hurt}. */
    void damage(E target, Effect.Damage effect, Effect.DamageOptions options, Scene<W, E> scene);

    /** Heals an entity, which leads to a {@code heal}. */
    void heal(E target, Effect.Heal effect, Scene<W, E> scene);

    /** Sets an attribute's base value. Names are Minecraft's current ones, such as {@code max_health}. */
    void setAttribute(E target, Effect.SetAttribute effect, Scene<W, E> scene);

    /** Sets a property, such as {@code no_ai} or {@code team}. */
    void setProperty(E target, Effect.SetProperty effect, Scene<W, E> scene);

    /** Sets health, within 0 and the maximum, with no {@code hurt} or {@code heal}. 0 kills. */
    void setHealth(E target, Effect.SetHealth effect, Scene<W, E> scene);

    /** Gives a mob a custom name or, with no text, takes it away. */
    void setName(E target, Effect.SetName effect, Scene<W, E> scene);

    /** Adds a tag, which the game saves with the entity. */
    void addTag(E target, Effect.AddTag effect, Scene<W, E> scene);

    /** Removes a tag. */
    void removeTag(E target, Effect.RemoveTag effect, Scene<W, E> scene);

    /** Gives a status. Levels start at 1, and level 0 removes it. A {@code hidden} one has no swirls, and one with {@code no_icon} is not shown on a player's screen. */
    void status(E target, Effect.Status effect, Effect.StatusOptions options, Scene<W, E> scene);

    /** Sets an entity on fire. 0 ticks puts it out. */
    void ignite(E target, Effect.Ignite effect, Scene<W, E> scene);

    /** Adds to an entity's velocity. */
    void knockback(E target, Effect.Knockback effect, Scene<W, E> scene);

    /** Replaces an entity's velocity. */
    void setVelocity(E target, Effect.SetVelocity effect, Scene<W, E> scene);

    /** Plays {@code pain}, {@code fall}, {@code block} or {@code ko}, with an animation for now and one for next. */
    void reaction(E target, Effect.Reaction effect, Scene<W, E> scene);

    /** Tells the target, a mob, whom to attack. */
    void setTarget(E target, Effect.SetTarget effect, Scene<W, E> scene);

    /** Creates a mob. Its {@code spawn} has reason {@code summoned}, and {@code owner} and {@code attack} as its related {@code owner} and {@code target}. */
    void summon(W world, Effect.Summon effect, Scene<W, E> scene);

    /** Launches a projectile. */
    void launch(W world, Effect.Launch effect, Scene<W, E> scene);

    /** Makes an explosion, which spares its attacker. TNT has power 4. */
    void explosion(W world, Effect.Explosion effect, Scene<W, E> scene);

    /** Removes a mob without a death. */
    void remove(E target, Effect.Remove effect, Scene<W, E> scene);

    /** Moves an entity within its world. */
    void teleport(E target, Effect.Teleport effect, Scene<W, E> scene);

    /** Puts an item in a player's inventory. */
    void giveItem(E target, Effect.GiveItem effect, Scene<W, E> scene);

    /** Drops an item in the world. */
    void dropItem(W world, Effect.DropItem effect, Scene<W, E> scene);

    /** Fills or empties an equipment slot. */
    void equip(E target, Effect.Equip effect, Scene<W, E> scene);

    /** Plays a sound, to one player or to all in earshot. Its {@code category} is the volume setting that it obeys, and is {@code hostile} if none is given. */
    void sound(W world, Effect.Sound effect, Effect.SoundOptions options, Scene<W, E> scene);

    /** Shows particles, scattered up to {@code spread} blocks from a place, or by {@code spreads} on each axis. Some take a {@code color} (0xRRGGBB) and a {@code size}, or the id of a block or item as their {@code material}. With a {@code shape}, there are {@code count} at each of its {@code points}. {@code dust_color_transition} turns to the colour {@code fade}. With a {@code range}, players see them from that far, and not from the usual 32 blocks. */
    void particle(W world, Effect.Particle effect, Effect.ParticleOptions options, Scene<W, E> scene);

    /** Shows or updates a boss bar. Progress is from 0 to 1. A {@code style} cuts it into notches: {@code notched_6}, {@code notched_10}, {@code notched_12} or {@code notched_20}. It may bring {@code fog}, a {@code dark} sky or {@code music}. */
    void bossBar(Effect.BossBar effect, Effect.BossBarOptions options, Scene<W, E> scene);

    /** Hides a boss bar. */
    void hideBossBar(Effect.HideBossBar effect, Scene<W, E> scene);

    /** Shows a grid of {@code cells}, each an {@code item} and {@code marked}, row by row. With {@code open} it is put on the player's screen. Without, it changes only if they have it open. No cells closes it. */
    void itemGrid(Effect.ItemGrid effect, Scene<W, E> scene);

    /** Opens a container of 9 slots a row, whose contents the host keeps under its id. */
    void openContainer(Effect.OpenContainer effect, Scene<W, E> scene);

    /** Closes a container for everyone and discards what it holds. */
    void discardContainer(Effect.DiscardContainer effect, Scene<W, E> scene);

    /** Sets a granted game rule or, with no value, puts it back as it was. */
    void gameRule(Effect.GameRule effect, Scene<W, E> scene);

    /** Runs a granted command as the console. It has no leading slash. */
    void consoleCommand(Effect.ConsoleCommand effect, Scene<W, E> scene);

    /** For the host's other plugins. Modules have already had it, so do not send it back. */
    void custom(Effect.Custom effect, Scene<W, E> scene);

    /** Replaces what a mob does with these goals, the most urgent first. The game saves them with it. */
    void setGoals(E target, Effect.SetGoals effect, Scene<W, E> scene);

    /** Replaces whom a mob picks to attack, the most wanted first, and whom it never picks. The game saves both lists with it. */
    void setEnemies(E target, Effect.SetEnemies effect, Scene<W, E> scene);

    /** Makes a mob look like another kind, or with no {@code kind} like itself. A player's disguise has the {@code skin} of the player of that name, and a {@code nameless} one shows no name. A {@code falling_block} or an {@code item} is of its {@code material}. */
    void disguise(E target, Effect.Disguise effect, Scene<W, E> scene);

    /** Seats an entity on a {@code vehicle} or, with none, makes it get off. */
    void mount(E target, Effect.Mount effect, Scene<W, E> scene);

    /** Stops an entity from walking, jumping, striking and shooting. 0 ticks ends that. */
    void stun(E target, Effect.Stun effect, Scene<W, E> scene);

    /** Turns an entity's head and body. The angles are in degrees. */
    void face(E target, Effect.Face effect, Scene<W, E> scene);

    /** Shows players a block that is not there, for a time. */
    void showBlock(W world, Effect.ShowBlock effect, Scene<W, E> scene);

    /** Sets a granted block for a time. The old one always comes back, even after a crash. */
    void setBlock(W world, Effect.SetBlock effect, Scene<W, E> scene);

    /** Takes up to {@code count} of an item from a player, first from the main hand. {@code item} is an id, or {@code #} and the tag in an item's own data. */
    void takeItem(E target, Effect.TakeItem effect, Scene<W, E> scene);

    /** Calls an effect's method, unless its target is gone or its place is not loaded. */
    static <W, E> void carryOut(Effects<W, E> game, Effect effect, Effect.@Nullable Options options, Scene<W, E> scene) {
        switch (effect) {
            case Effect.Message it -> game.message(it, options instanceof Effect.MessageOptions given ? given : Effect.MessageOptions.NONE, scene);
            case Effect.FloatingText it -> scene.atPlace(it, world -> game.floatingText(world, it, scene));
            case Effect.Damage it -> scene.onTarget(it, target -> game.damage(target, it, options instanceof Effect.DamageOptions given ? given : Effect.DamageOptions.NONE, scene));
            case Effect.Heal it -> scene.onTarget(it, target -> game.heal(target, it, scene));
            case Effect.SetAttribute it -> scene.onTarget(it, target -> game.setAttribute(target, it, scene));
            case Effect.SetProperty it -> scene.onTarget(it, target -> game.setProperty(target, it, scene));
            case Effect.SetHealth it -> scene.onTarget(it, target -> game.setHealth(target, it, scene));
            case Effect.SetName it -> scene.onMob(it, target -> game.setName(target, it, scene));
            case Effect.AddTag it -> scene.onTarget(it, target -> game.addTag(target, it, scene));
            case Effect.RemoveTag it -> scene.onTarget(it, target -> game.removeTag(target, it, scene));
            case Effect.Status it -> scene.onTarget(it, target -> game.status(target, it, options instanceof Effect.StatusOptions given ? given : Effect.StatusOptions.NONE, scene));
            case Effect.Ignite it -> scene.onTarget(it, target -> game.ignite(target, it, scene));
            case Effect.Knockback it -> scene.onTarget(it, target -> game.knockback(target, it, scene));
            case Effect.SetVelocity it -> scene.onTarget(it, target -> game.setVelocity(target, it, scene));
            case Effect.Reaction it -> scene.onTarget(it, target -> game.reaction(target, it, scene));
            case Effect.SetTarget it -> scene.onTarget(it, target -> game.setTarget(target, it, scene));
            case Effect.Summon it -> scene.atPlace(it, world -> game.summon(world, it, scene));
            case Effect.Launch it -> scene.atPlace(it, world -> game.launch(world, it, scene));
            case Effect.Explosion it -> scene.atPlace(it, world -> game.explosion(world, it, scene));
            case Effect.Remove it -> scene.onMob(it, target -> game.remove(target, it, scene));
            case Effect.Teleport it -> scene.onTarget(it, target -> game.teleport(target, it, scene));
            case Effect.GiveItem it -> scene.onTarget(it, target -> game.giveItem(target, it, scene));
            case Effect.DropItem it -> scene.atPlace(it, world -> game.dropItem(world, it, scene));
            case Effect.Equip it -> scene.onTarget(it, target -> game.equip(target, it, scene));
            case Effect.Sound it -> scene.atPlace(it, world -> game.sound(world, it, options instanceof Effect.SoundOptions given ? given : Effect.SoundOptions.NONE, scene));
            case Effect.Particle it -> scene.atPlace(it, world -> game.particle(world, it, options instanceof Effect.ParticleOptions given ? given : Effect.ParticleOptions.NONE, scene));
            case Effect.BossBar it -> game.bossBar(it, options instanceof Effect.BossBarOptions given ? given : Effect.BossBarOptions.NONE, scene);
            case Effect.HideBossBar it -> game.hideBossBar(it, scene);
            case Effect.ItemGrid it -> game.itemGrid(it, scene);
            case Effect.OpenContainer it -> game.openContainer(it, scene);
            case Effect.DiscardContainer it -> game.discardContainer(it, scene);
            case Effect.GameRule it -> game.gameRule(it, scene);
            case Effect.ConsoleCommand it -> game.consoleCommand(it, scene);
            case Effect.Custom it -> game.custom(it, scene);
            case Effect.SetGoals it -> scene.onMob(it, target -> game.setGoals(target, it, scene));
            case Effect.SetEnemies it -> scene.onMob(it, target -> game.setEnemies(target, it, scene));
            case Effect.Disguise it -> scene.onMob(it, target -> game.disguise(target, it, scene));
            case Effect.Mount it -> scene.onTarget(it, target -> game.mount(target, it, scene));
            case Effect.Stun it -> scene.onTarget(it, target -> game.stun(target, it, scene));
            case Effect.Face it -> scene.onTarget(it, target -> game.face(target, it, scene));
            case Effect.ShowBlock it -> scene.atPlace(it, world -> game.showBlock(world, it, scene));
            case Effect.SetBlock it -> scene.atPlace(it, world -> game.setBlock(world, it, scene));
            case Effect.TakeItem it -> scene.onTarget(it, target -> game.takeItem(target, it, scene));
            default -> throw new IllegalArgumentException("this adapter is older than the engine");
        }
    }
}
// spotless:on
