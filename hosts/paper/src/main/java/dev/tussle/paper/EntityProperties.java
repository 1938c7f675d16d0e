package dev.tussle.paper;

import dev.tussle.Effect;
import java.util.Objects;
import java.util.function.Consumer;
import org.bukkit.Bukkit;
import org.bukkit.Material;
import org.bukkit.entity.Ageable;
import org.bukkit.entity.Breedable;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Player;
import org.bukkit.scoreboard.Scoreboard;
import org.bukkit.scoreboard.Team;

/** Carries out {@code set_property}. */
final class EntityProperties {
    private EntityProperties() {}

    /** Returns false if the entity's kind cannot be as the effect asks. Any kind can be without a property. */
    static boolean set(Entity target, Effect.SetProperty effect, Hunger hunger, Flags flags) {
        return switch (effect.property()) {
            case "invulnerable" -> on(Entity.class, target, any -> any.setInvulnerable(effect.isOn()));
            case "glowing" -> on(Entity.class, target, any -> any.setGlowing(effect.isOn()));
            case "silent" -> on(Entity.class, target, any -> any.setSilent(effect.isOn()));
            case "team" ->
                on(Entity.class, target, any -> setTeam(any, effect.value().getAsString()));
            case "no_hunger" ->
                on(Player.class, target, player -> hunger.setOff(player, effect.isOn())) || !effect.isOn();
            case "no_ai" -> on(Mob.class, target, mob -> mob.setAI(!effect.isOn())) || !effect.isOn();
            // Only mobs despawn.
            case "persistent" ->
                on(Mob.class, target, mob -> mob.setRemoveWhenFarAway(!effect.isOn())) || effect.isOn();
            case "baby" -> target instanceof Ageable mob ? setBaby(mob, effect.isOn()) : !effect.isOn();
            case "absorption" ->
                on(
                        LivingEntity.class,
                        target,
                        it -> Absorption.set(it, effect.value().getAsDouble()));
            case "air_ticks" -> on(LivingEntity.class, target, it -> it.setRemainingAir(ticks(effect)));
            case "shield_ticks" ->
                on(Player.class, target, player -> lowerShield(player, ticks(effect))) || target instanceof Mob;
            default -> flags.set(target, effect.property(), effect.value().getAsDouble());
        };
    }

    /** Changes the target if it is of that kind, and returns whether it is. */
    static <T> boolean on(Class<T> kind, Entity target, Consumer<T> change) {
        if (kind.isInstance(target)) {
            change.accept(kind.cast(target));
        }
        return kind.isInstance(target);
    }

    /** The game saves the air in 16 bits. */
    private static int ticks(Effect.SetProperty effect) {
        return (int) Math.clamp(effect.value().getAsDouble(), 0, Short.MAX_VALUE);
    }

    private static void lowerShield(Player player, int ticks) {
        player.setCooldown(Material.SHIELD, ticks);
        if (ticks > 0 && player.isBlocking()) {
            player.clearActiveItem();
        }
    }

    /** Returns whether it worked. The game has no young of some kinds that Paper calls ageable, such as parrots. */
    private static boolean setBaby(Ageable mob, boolean isBaby) {
        if (isBaby) {
            mob.setBaby();
        } else {
            mob.setAdult();
        }
        if (mob instanceof Breedable animal) {
            animal.setAgeLock(!animal.isAdult());
        }
        return mob.isAdult() != isBaby;
    }

    private static void setTeam(Entity target, String name) {
        Scoreboard board = Bukkit.getScoreboardManager().getMainScoreboard();
        String entry = target.getScoreboardEntryName();
        Team old = board.getEntryTeam(entry);
        if (old != null) {
            old.removeEntry(entry);
        }
        if (!name.isEmpty()) {
            Objects.requireNonNullElseGet(board.getTeam(name), () -> board.registerNewTeam(name))
                    .addEntry(entry);
        }
    }
}
