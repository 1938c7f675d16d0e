package dev.tussle.paper;

import com.destroystokyo.paper.event.entity.EndermanEscapeEvent;
import org.bukkit.Material;
import org.bukkit.entity.ArmorStand;
import org.bukkit.entity.Breedable;
import org.bukkit.entity.Creeper;
import org.bukkit.entity.Enderman;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Slime;
import org.bukkit.entity.Steerable;
import org.bukkit.entity.Wolf;
import org.bukkit.event.entity.EntityChangeBlockEvent;
import org.bukkit.event.entity.EntityCombustEvent;

/** Reads a mob's flags from the game. Where it has no switch, this asks what the game would ask. */
final class FlagReadings {
    private FlagReadings() {}

    /** Null for a name that is no flag. */
    static Object read(LivingEntity mob, String flag) {
        return switch (flag) {
            case "collides" -> mob.getCollidableExemptions().isEmpty();
            case "gravity" -> mob.hasGravity();
            case "name_visible" -> mob.isCustomNameVisible();
            case "invisible" -> mob.isInvisible();
            case "age_locked" -> ((Breedable) mob).getAgeLock();
            case "immunity_ticks" -> mob.getMaximumNoDamageTicks() / 2;
            case "burns_in_sun" -> new EntityCombustEvent(mob, 8f).callEvent();
            case "picks_up_items" -> mob.getCanPickupItems();
            case "teleports" -> new EndermanEscapeEvent((Enderman) mob, EndermanEscapeEvent.Reason.RUNAWAY).callEvent();
            case "griefs" ->
                new EntityChangeBlockEvent(mob, mob.getLocation().getBlock(), Material.AIR.createBlockData())
                        .callEvent();
            case "charged" -> ((Creeper) mob).isPowered();
            case "fuse_ticks" -> ((Creeper) mob).getMaxFuseTicks();
            case "saddled" -> ((Steerable) mob).hasSaddle();
            case "angry" -> ((Wolf) mob).isAngry();
            case "size" -> ((Slime) mob).getSize();
            case "small" -> ((ArmorStand) mob).isSmall();
            case "marker" -> ((ArmorStand) mob).isMarker();
            default -> null;
        };
    }
}
