package dev.tussle.minestom;

import java.util.EnumSet;
import java.util.Set;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.event.item.PickupItemEvent;
import net.minestom.server.item.component.Equippable;
import net.minestom.server.tag.Tag;

/** A mob that {@code picks_up_items} wears or holds them, and drops them when it dies. Minestom would only delete them. */
final class Pickups {
    /** The slots that it has filled. */
    private static final Tag<Set<EquipmentSlot>> FILLED = Tag.Transient("tussle:picked_up");

    private Pickups() {}

    static void allow(LivingEntity mob, boolean isAllowed) {
        mob.setCanPickupItem(isAllowed);
        if (isAllowed && mob.getTag(FILLED) == null) {
            mob.setTag(FILLED, EnumSet.noneOf(EquipmentSlot.class));
        }
    }

    static void onPickup(PickupItemEvent event) {
        LivingEntity mob = event.getLivingEntity();
        Set<EquipmentSlot> filled = mob.getTag(FILLED);
        if (filled == null) {
            return;
        }
        Equippable worn = event.getItemStack().get(DataComponents.EQUIPPABLE);
        EquipmentSlot slot = worn != null && worn.slot().isArmor() ? worn.slot() : EquipmentSlot.MAIN_HAND;
        if (!mob.isDead() && mob.getEquipment(slot).isAir()) {
            mob.setEquipment(slot, event.getItemStack());
            filled.add(slot);
        } else {
            event.setCancelled(true);
        }
    }

    /** A new body that has taken over the old one's equipment. */
    static void pass(LivingEntity old, LivingEntity body) {
        Set<EquipmentSlot> filled = old.getAndSetTag(FILLED, null);
        if (filled != null) {
            body.setTag(FILLED, filled);
        }
    }

    static void dropAll(LivingEntity mob) {
        Set<EquipmentSlot> filled = mob.getAndSetTag(FILLED, null);
        if (filled != null && mob.getInstance() != null) {
            filled.forEach(slot -> EntityActions.drop(mob.getInstance(), mob.getPosition(), mob.getEquipment(slot)));
        }
    }
}
