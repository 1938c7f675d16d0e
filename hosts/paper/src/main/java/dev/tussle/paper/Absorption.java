package dev.tussle.paper;

import org.bukkit.NamespacedKey;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.attribute.AttributeModifier;
import org.bukkit.entity.LivingEntity;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.entity.EntityPotionEffectEvent;
import org.bukkit.potion.PotionEffectType;

/**
 * The property {@code absorption}. The game holds no more of it than an attribute allows, which is 0 without the
 * status, so a modifier makes room.
 */
final class Absorption implements Listener {
    private static final NamespacedKey ROOM = new NamespacedKey("tussle", "absorption");
    private static final double MOST = 2048;

    static void set(LivingEntity body, double wanted) {
        double amount = Math.clamp(wanted, 0, MOST);
        AttributeInstance limit = body.getAttribute(Attribute.MAX_ABSORPTION);
        if (limit != null) {
            makeRoom(limit, amount);
        }
        body.setAbsorptionAmount(amount);
    }

    /** Room that has been used up would let the status's own hearts stay after it ends. */
    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    void onStatus(EntityPotionEffectEvent event) {
        if (event.getModifiedType().equals(PotionEffectType.ABSORPTION)
                && event.getEntity() instanceof LivingEntity body) {
            AttributeInstance limit = body.getAttribute(Attribute.MAX_ABSORPTION);
            AttributeModifier room = limit == null ? null : limit.getModifier(ROOM);
            if (room != null) {
                makeRoom(limit, Math.min(room.getAmount(), body.getAbsorptionAmount()));
            }
        }
    }

    private static void makeRoom(AttributeInstance limit, double amount) {
        AttributeModifier old = limit.getModifier(ROOM);
        if (old != null) {
            limit.removeModifier(old);
        }
        if (amount > 0) {
            limit.addModifier(new AttributeModifier(ROOM, amount, AttributeModifier.Operation.ADD_NUMBER));
        }
    }
}
