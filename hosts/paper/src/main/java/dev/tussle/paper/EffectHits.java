package dev.tussle.paper;

import io.papermc.paper.event.entity.EntityKnockbackEvent;
import org.bukkit.damage.DamageSource;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.jspecify.annotations.Nullable;

/** Lands the hit of a {@code damage} effect, and knows it from the game's own hits while it does. */
final class EffectHits implements Listener {
    private @Nullable LivingEntity victim;
    private boolean pushes;

    void land(LivingEntity target, double amount, DamageSource source, boolean withKnockback) {
        // The immunity that follows a hit would swallow this one, and this one must not lengthen that immunity.
        int immunity = target.getNoDamageTicks();
        double lastDamage = target.getLastDamage();
        target.setNoDamageTicks(0);
        victim = target;
        pushes = withKnockback;
        try {
            target.damage(amount, source);
        } finally {
            victim = null;
        }
        target.setNoDamageTicks(immunity);
        target.setLastDamage(lastDamage);
    }

    boolean isLandingOn(Entity entity) {
        return victim != null && victim.equals(entity);
    }

    /** Setting the old velocity again would not do: the server does not know how a player is moving. */
    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onKnockback(EntityKnockbackEvent event) {
        if (!pushes && isLandingOn(event.getEntity())) {
            event.setCancelled(true);
        }
    }
}
