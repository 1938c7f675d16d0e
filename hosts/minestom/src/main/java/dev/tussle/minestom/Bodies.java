package dev.tussle.minestom;

import dev.tussle.adapter.Reports;
import java.util.Map;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;
import net.minestom.server.tag.Tag;

/** How a mob enters an instance: by itself, as another's new body, or as a piece of a slime. */
final class Bodies {
    /** On a mob that is entering in place of another. */
    private static final Tag<Origin> ORIGIN = Tag.Transient("tussle:origin");

    /** On a mob whose spawn the rules have cancelled. */
    private static final Tag<Boolean> CANCELLED = Tag.Transient("tussle:cancelled");

    private Bodies() {}

    static boolean convert(LivingEntity old, LivingEntity body, String reason) {
        checkMayEnter(old, body);
        for (EquipmentSlot slot : EquipmentSlot.values()) {
            if (body.getEquipment(slot).isAir()) {
                body.setEquipment(slot, old.getEquipment(slot));
            }
        }
        if (old instanceof EntityCreature before && body instanceof EntityCreature after) {
            Targets.order(after, before.getTarget());
        }
        boolean hasEntered = enter(body, new Origin(old, reason, false));
        if (hasEntered) {
            Pickups.pass(old, body);
            old.remove();
        }
        return hasEntered;
    }

    static boolean split(LivingEntity slime, LivingEntity piece) {
        checkMayEnter(slime, piece);
        return enter(piece, new Origin(slime, "slime_split", true));
    }

    /** Reports a mob that has entered, and removes it if the rules say so. */
    static void onSpawn(Entity mob, Instance world, Reports<Instance, Entity> reports) {
        Origin origin = mob.getAndSetTag(ORIGIN, null);
        boolean isAllowed;
        if (origin == null) {
            isAllowed = reports.spawn(mob, world, "custom");
        } else if (origin.isPiece) {
            reports.split(origin.mob, mob);
            isAllowed = reports.spawn(mob, world, origin.reason);
        } else {
            isAllowed = reports.convert(origin.mob, mob, world, origin.reason);
        }
        if (!isAllowed) {
            mob.setTag(CANCELLED, true);
            mob.remove();
        }
    }

    /** Whether a listener has kept a mob out of its instance. The core logs what the rules keep out. */
    static boolean wasRefused(Entity mob) {
        return mob.getInstance() == null && !mob.hasTag(CANCELLED);
    }

    private static void checkMayEnter(LivingEntity old, LivingEntity body) {
        if (old instanceof Player
                || old.getInstance() == null
                || body instanceof Player
                || body.getInstance() != null) {
            throw new IllegalArgumentException("the old mob must be in an instance, and the new one in none");
        }
    }

    private static boolean enter(LivingEntity mob, Origin origin) {
        LivingEntity old = origin.mob;
        mob.setTag(MinestomGame.TAGS, old.getTag(MinestomGame.TAGS));
        Map<String, Double> flags = Flags.values(old);
        if (Disguises.name(old) != null) {
            Disguises.setName(mob, Disguises.name(old));
            Flags.set(mob, "name_visible", flags.get("name_visible"));
        }
        mob.setTeam(old.getTeam());
        if (origin.isPiece) {
            flags.remove("size");
        }
        Flags.restore(mob, flags);
        Disguises.copy(old, mob);
        mob.setTag(ORIGIN, origin);
        mob.setInstance(old.getInstance(), old.getPosition());
        mob.removeTag(ORIGIN);
        return mob.getInstance() != null;
    }

    private record Origin(LivingEntity mob, String reason, boolean isPiece) {}
}
