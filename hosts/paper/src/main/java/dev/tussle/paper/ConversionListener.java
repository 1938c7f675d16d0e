package dev.tussle.paper;

import com.destroystokyo.paper.event.entity.EntityZapEvent;
import dev.tussle.adapter.Host;
import dev.tussle.adapter.Names;
import java.util.EnumSet;
import java.util.Set;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Pig;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.entity.EntityTransformEvent;
import org.bukkit.event.entity.EntityTransformEvent.TransformReason;
import org.bukkit.inventory.EquipmentSlot;

/**
 * Reports mobs that get a new body. Paper makes that body, copies the tags to it and fires the event. Then it spawns
 * the new body and removes the old one. Lightning on a pig has only an event of its own.
 *
 * <p>Rules cannot undo a conversion, so they hear of it at the monitoring priority, when no other plugin can cancel it.
 */
final class ConversionListener implements Listener {
    /** In these the game has moved the equipment to the new body before it asks. */
    private static final Set<TransformReason> MOVES_EQUIPMENT =
            EnumSet.of(TransformReason.DROWNED, TransformReason.FROZEN, TransformReason.PIGLIN_ZOMBIFIED);

    private final Host<World, Entity> host;
    private final SavedMobs saved;

    ConversionListener(Host<World, Entity> host, SavedMobs saved) {
        this.host = host;
        this.saved = saved;
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    void onTransform(EntityTransformEvent event) {
        Entity old = event.getEntity();
        Entity body = event.getTransformedEntity();
        event.getTransformedEntities().forEach(each -> saved.inherit(old, each));
        if (host.map(old.getWorld()) == null) {
            return;
        }
        if (event.getTransformReason() == TransformReason.SPLIT) {
            event.getTransformedEntities().forEach(piece -> host.reports().split(old, piece));
        } else if (!host.reports().convert(old, body, old.getWorld(), reason(event.getTransformReason()))) {
            event.setCancelled(true);
            if (MOVES_EQUIPMENT.contains(event.getTransformReason())
                    && old instanceof Mob to
                    && body instanceof Mob from) {
                giveEquipmentBack(from, to);
            }
        }
    }

    /** A villager has the other event too. Paper 26.2 warns the owner of a plugin that listens for PigZapEvent. */
    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    void onZap(EntityZapEvent event) {
        if (event.getEntity() instanceof Pig) {
            onTransform(event);
        }
    }

    private static String reason(TransformReason reason) {
        return switch (reason) {
            case DROWNED, FROZEN, CURED, INFECTION, LIGHTNING, PIGLIN_ZOMBIFIED, METAMORPHOSIS -> Names.of(reason);
            default -> "converted";
        };
    }

    private static void giveEquipmentBack(Mob from, Mob to) {
        for (EquipmentSlot slot : Convert.SLOTS.values()) {
            if (to.canUseEquipmentSlot(slot) && to.getEquipment().getItem(slot).isEmpty()) {
                to.getEquipment().setItem(slot, from.getEquipment().getItem(slot));
            }
        }
    }
}
