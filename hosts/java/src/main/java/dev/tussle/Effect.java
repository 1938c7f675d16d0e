package dev.tussle;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something for the host to do, after it has applied the verdict and left its own handler.
 *
 * <p>The target may be gone by then, in which case the effect does nothing. A null {@code to} means everyone.
 *
 * <p>Later versions add records and change none, so a switch over effects compiles only if it has a {@code default}.
 * An effect from a native library that is newer than this jar goes there too.
 */
public sealed interface Effect {
    /** The JSON name of every effect, for {@link MapOptions#effects}. */
    static List<String> names() {
        return Json.effectNames();
    }

    /** Its name in JSON, such as {@code floating_text}. */
    default String jsonName() {
        return Json.effectName(getClass());
    }

    /** What to pass to {@link Event#causedBy} on each event that this leads to, or null if it leads to none. */
    default @Nullable Cause cause() {
        return null;
    }

    /** An effect on one entity. */
    sealed interface OnEntity extends Effect {
        EntityId target();
    }

    /** An effect at a place. */
    sealed interface AtPlace extends Effect {
        Vector position();
    }

    /** What some effects take besides their record's components. {@link Task#options} has them. */
    sealed interface Options {}

    // spotless:off generated: effects
    /** Shows a message. The channel is {@code chat}, {@code action_bar}, {@code title} or {@code subtitle}. Treat any other as {@code chat}. A title may have its times, in ticks. */
    record Message(@Nullable EntityId to, String channel, Text text) implements Effect {}

    /** The options of a {@link Message}. */
    record MessageOptions(@Nullable Integer fadeIn, @Nullable Integer stay, @Nullable Integer fadeOut) implements Options {
        public static final MessageOptions NONE = new MessageOptions(null, null, null);
    }

    /** Shows text that drifts through the world. Each tick it moves by its velocity, which is then multiplied by {@code drag} and loses {@code gravity} upwards. It is removed after {@code ticks} moves. */
    record FloatingText(Text text, Vector position, Vector velocity, double drag, double gravity, int ticks, double scale, @Nullable EntityId hiddenFrom) implements AtPlace {}

    /** Hurts an entity, which leads to a {@code hurt}. */
    record Damage(EntityId target, double amount, Stage stage, String damageType, @Nullable EntityId attacker, Cause cause) implements OnEntity {}

    /** The options of a {@link Damage}. */
    record DamageOptions(boolean noKnockback) implements Options {
        public static final DamageOptions NONE = new DamageOptions(false);
    }

    /** Heals an entity, which leads to a {@code heal}. */
    record Heal(EntityId target, double amount, Cause cause) implements OnEntity {}

    /** Sets an attribute's base value. Names are Minecraft's current ones, such as {@code max_health}. */
    record SetAttribute(EntityId target, String attribute, double value) implements OnEntity {}

    /** Sets health, within 0 and the maximum, with no {@code hurt} or {@code heal}. 0 kills. */
    record SetHealth(EntityId target, double health, Cause cause) implements OnEntity {}

    /** Gives a mob a custom name or, with no text, takes it away. */
    record SetName(EntityId target, @Nullable Text text) implements OnEntity {}

    /** Adds a tag, which the game saves with the entity. */
    record AddTag(EntityId target, String tag) implements OnEntity {}

    /** Removes a tag. */
    record RemoveTag(EntityId target, String tag) implements OnEntity {}

    /** Gives a status. Levels start at 1, and level 0 removes it. A {@code hidden} one has no swirls, and one with {@code no_icon} is not shown on a player's screen. */
    record Status(EntityId target, String status, int level, int ticks) implements OnEntity {}

    /** The options of a {@link Status}. */
    record StatusOptions(boolean hidden, boolean noIcon) implements Options {
        public static final StatusOptions NONE = new StatusOptions(false, false);
    }

    /** Sets an entity on fire. 0 ticks puts it out. */
    record Ignite(EntityId target, int ticks) implements OnEntity {}

    /** Adds to an entity's velocity. */
    record Knockback(EntityId target, Vector velocity) implements OnEntity {}

    /** Replaces an entity's velocity. */
    record SetVelocity(EntityId target, Vector velocity) implements OnEntity {}

    /** Tells the target, a mob, whom to attack. */
    record SetTarget(EntityId target, @Nullable EntityId attack) implements OnEntity {}

    /** Creates a mob. Its {@code spawn} has reason {@code summoned}, and {@code owner} and {@code attack} as its related {@code owner} and {@code target}. */
    record Summon(String kind, Vector position, @Nullable EntityId owner, @Nullable EntityId attack, Cause cause) implements AtPlace {}

    /** Launches a projectile. */
    record Launch(String kind, Vector position, Vector velocity, @Nullable EntityId shooter, Cause cause) implements AtPlace {}

    /** Makes an explosion, which spares its attacker. TNT has power 4. */
    record Explosion(Vector position, double power, boolean fire, boolean breaksBlocks, @Nullable EntityId attacker, Cause cause) implements AtPlace {}

    /** Removes a mob without a death. */
    record Remove(EntityId target, Cause cause) implements OnEntity {}

    /** Moves an entity within its world. */
    record Teleport(EntityId target, Vector position) implements OnEntity {}

    /** Puts an item in a player's inventory. */
    record GiveItem(EntityId target, Item item, Cause cause) implements OnEntity {}

    /** Drops an item in the world. */
    record DropItem(Vector position, Item item) implements AtPlace {}

    /** Fills or empties an equipment slot. */
    record Equip(EntityId target, String slot, @Nullable Item item) implements OnEntity {}

    /** Plays a sound, to one player or to all in earshot. Its {@code category} is the volume setting that it obeys, and is {@code hostile} if none is given. */
    record Sound(String sound, Vector position, double volume, double pitch, @Nullable EntityId to) implements AtPlace {}

    /** The options of a {@link Sound}. */
    record SoundOptions(@Nullable String category) implements Options {
        public static final SoundOptions NONE = new SoundOptions(null);
    }

    /** Shows particles, scattered up to {@code spread} blocks from a place, or by {@code spreads} on each axis. Some take a {@code color} (0xRRGGBB) and a {@code size}, or the id of a block or item as their {@code material}. With a {@code shape}, there are {@code count} at each of its {@code points}. {@code dust_color_transition} turns to the colour {@code fade}. With a {@code range}, players see them from that far, and not from the usual 32 blocks. */
    record Particle(String particle, Vector position, int count, double spread) implements AtPlace {}

    /** The options of a {@link Particle}. */
    record ParticleOptions(@Nullable Vector spreads, double speed, @Nullable Integer color, @Nullable Double size, @Nullable String material, @Nullable String shape, double radius, @Nullable Vector extent, int points, @Nullable Integer fade, @Nullable Double range) implements Options {
        public static final ParticleOptions NONE = new ParticleOptions(null, 0, null, null, null, null, 0, null, 0, null, null);
    }

    /** Shows or updates a boss bar. Progress is from 0 to 1. A {@code style} cuts it into notches: {@code notched_6}, {@code notched_10}, {@code notched_12} or {@code notched_20}. It may bring {@code fog}, a {@code dark} sky or {@code music}. */
    record BossBar(String id, @Nullable EntityId to, Text text, double progress, String color) implements Effect {}

    /** The options of a {@link BossBar}. */
    record BossBarOptions(@Nullable String style, boolean fog, boolean dark, boolean music) implements Options {
        public static final BossBarOptions NONE = new BossBarOptions(null, false, false, false);
    }

    /** Hides a boss bar. */
    record HideBossBar(String id, @Nullable EntityId to) implements Effect {}

    /** Opens a container of 9 slots a row, whose contents the host keeps under its id. */
    record OpenContainer(String id, EntityId to, Text text, int rows) implements Effect {}

    /** Closes a container for everyone and discards what it holds. */
    record DiscardContainer(String id) implements Effect {}

    /** Sets a granted game rule or, with no value, puts it back as it was. */
    record GameRule(String rule, @Nullable String value) implements Effect {}

    /** Runs a granted command as the console. It has no leading slash. */
    record ConsoleCommand(String command, Cause cause) implements Effect {}

    /** For the host's other plugins. Modules have already had it, so do not send it back. */
    record Custom(String name, JsonElement data, @Nullable EntityId entity, @Nullable EntityId attacker, Cause cause) implements Effect {}

    /** Replaces what a mob does with these goals, the most urgent first. The game saves them with it. */
    record SetGoals(EntityId target, List<String> goals, @Nullable Vector place, double radius, double speed) implements OnEntity {}

    /** Replaces whom a mob picks to attack, the most wanted first, and whom it never picks. The game saves both lists with it. */
    record SetEnemies(EntityId target, List<String> enemies, List<String> spares) implements OnEntity {}

    /** Makes a mob look like another kind, or with no {@code kind} like itself. A player's disguise has the {@code skin} of the player of that name, and a {@code nameless} one shows no name. A {@code falling_block} or an {@code item} is of its {@code material}. */
    record Disguise(EntityId target, @Nullable String kind, @Nullable String skin, boolean baby, boolean nameless, @Nullable String material) implements OnEntity {}

    /** Seats an entity on a {@code vehicle} or, with none, makes it get off. */
    record Mount(EntityId target, @Nullable EntityId vehicle) implements OnEntity {}

    /** Stops an entity from walking, jumping, striking and shooting. 0 ticks ends that. */
    record Stun(EntityId target, int ticks) implements OnEntity {}

    /** Turns an entity's head and body. The angles are in degrees. */
    record Face(EntityId target, double yaw, double pitch) implements OnEntity {}

    /** Shows players a block that is not there, for a time. */
    record ShowBlock(Vector position, String block, int ticks) implements AtPlace {}

    /** Sets a granted block for a time. The old one always comes back, even after a crash. */
    record SetBlock(Vector position, String block, int ticks) implements AtPlace {}

    /** Sends off a scripted projectile, which has no body and leads to {@code projectile} events. The host core flies it, so an adapter never gets this. */
    record Projectile(String name, Vector position, Vector velocity, int ticks, @Nullable EntityId shooter, @Nullable EntityId follow, double gravity, double homing, double orbit, @Nullable Vector tilt, @Nullable Double hover, double radius, @Nullable Double height, String hits, int maxHits, int hitInterval, boolean passesWalls, int interval, double nearby, @Nullable String trail, @Nullable Integer trailColor, int trailCount, double trailSpread, String data, Cause cause) implements AtPlace {}

    /** Takes up to {@code count} of an item from a player, first from the main hand. {@code item} is an id, or {@code #} and the tag in an item's own data. */
    record TakeItem(EntityId target, String item, int count) implements OnEntity {}
    // spotless:on end of generated

    /** Sets a property, such as {@code no_ai} or {@code team}. */
    record SetProperty(EntityId target, String property, JsonPrimitive value) implements OnEntity {
        /** The value of a boolean property, which modules write as a number. */
        public boolean isOn() {
            return value.isNumber() ? value.getAsDouble() != 0 : value.getAsBoolean();
        }
    }

    /** Plays {@code pain}, {@code fall}, {@code block} or {@code ko}, with an animation for now and one for next. */
    record Reaction(
            EntityId target,
            String reaction,
            @Nullable String animation,
            @Nullable String next) implements OnEntity {
        /** Whether a game with no animations to choose from should show its usual one for being hurt. */
        public boolean flinches() {
            return !reaction.equals("block");
        }
    }

    /**
     * A grid to look at, row by row. With {@code open} it is put on the player's screen; without, it changes only if
     * they have it open. No cells closes it.
     */
    record ItemGrid(String id, EntityId to, Text text, int columns, List<Cell> cells, boolean open) implements Effect {
        /** One place in the grid. */
        public record Cell(Item item, boolean marked) {}
    }

    /** An effect from a native library that is newer than this binding. */
    @SuppressWarnings("UnusedNestedClass")
    final class Unknown implements Effect {
        private final JsonObject json;

        Unknown(JsonObject json) {
            this.json = json;
        }

        public JsonObject json() {
            return json;
        }

        @Override
        public String jsonName() {
            return json.get("effect").getAsString();
        }

        // No program can name these, so none can write a switch that a new effect would break.
        private record Later() implements Effect {}

        private record LaterOnEntity(EntityId target) implements OnEntity {}

        private record LaterAtPlace(Vector position) implements AtPlace {}
    }
}
