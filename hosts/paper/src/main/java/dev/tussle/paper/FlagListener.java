package dev.tussle.paper;

import com.destroystokyo.paper.event.entity.EndermanEscapeEvent;
import org.bukkit.entity.Enderman;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Projectile;
import org.bukkit.event.EventHandler;
import org.bukkit.event.Listener;
import org.bukkit.event.block.BlockIgniteEvent;
import org.bukkit.event.block.EntityBlockFormEvent;
import org.bukkit.event.entity.EntityChangeBlockEvent;
import org.bukkit.event.entity.EntityCombustByBlockEvent;
import org.bukkit.event.entity.EntityCombustByEntityEvent;
import org.bukkit.event.entity.EntityCombustEvent;
import org.bukkit.event.entity.EntityExplodeEvent;
import org.bukkit.event.entity.EntityTeleportEvent;
import org.jspecify.annotations.Nullable;

/** Enforces the flags for which the game has no switch. */
final class FlagListener implements Listener {
    /** An enderman teleports towards a target that is further away than this. */
    private static final double CHASE_DISTANCE = 16;

    private final Flags flags;

    FlagListener(Flags flags) {
        this.flags = flags;
    }

    /** A zombie horse has no switch, and since 1.21.11 Paper's sunburn may pass over a zombie's. */
    @EventHandler(ignoreCancelled = true)
    void onCombust(EntityCombustEvent event) {
        boolean isSun = !(event instanceof EntityCombustByBlockEvent || event instanceof EntityCombustByEntityEvent);
        event.setCancelled(isSun && Flags.isOff(event.getEntity(), Flags.BURNS_IN_SUN));
    }

    @EventHandler(ignoreCancelled = true)
    void onEscape(EndermanEscapeEvent event) {
        event.setCancelled(Flags.isOff(event.getEntity(), Flags.TELEPORTS));
    }

    /** A chase is no escape, and has only the event that every teleport has. */
    @EventHandler(ignoreCancelled = true)
    void onTeleport(EntityTeleportEvent event) {
        if (event.getEntity() instanceof Enderman mob && flags.isHeldInPlace(mob)) {
            LivingEntity target = mob.getTarget();
            event.setCancelled(target != null
                    && target.getWorld().equals(mob.getWorld())
                    && target.getLocation().distance(mob.getLocation()) > CHASE_DISTANCE);
        }
    }

    @EventHandler(ignoreCancelled = true)
    void onChangeBlock(EntityChangeBlockEvent event) {
        event.setCancelled(sparesBlocks(event.getEntity()));
    }

    @EventHandler(ignoreCancelled = true)
    void onFormBlock(EntityBlockFormEvent event) {
        event.setCancelled(sparesBlocks(event.getEntity()));
    }

    @EventHandler(ignoreCancelled = true)
    void onIgnite(BlockIgniteEvent event) {
        event.setCancelled(sparesBlocks(event.getIgnitingEntity()));
    }

    @EventHandler(ignoreCancelled = true)
    void onExplode(EntityExplodeEvent event) {
        if (sparesBlocks(event.getEntity())) {
            event.blockList().clear();
        }
    }

    private static boolean sparesBlocks(@Nullable Entity entity) {
        Entity mob =
                entity instanceof Projectile shot && shot.getShooter() instanceof Entity shooter ? shooter : entity;
        return mob != null && Flags.isOff(mob, Flags.GRIEFS);
    }
}
