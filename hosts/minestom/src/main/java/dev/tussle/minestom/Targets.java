package dev.tussle.minestom;

import dev.tussle.adapter.Host;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.instance.Instance;
import net.minestom.server.tag.Tag;
import org.jspecify.annotations.Nullable;

/** Keeps mobs from turning on their allies, or on those whom they spare. Minestom has no event for a change of target, so each tick is checked. */
final class Targets {
    /** The last target that a mob was allowed. */
    private static final Tag<Entity> ALLOWED = Tag.Transient("tussle:target");

    private Targets() {}

    /** Gives a mob a target, even if that is an ally. */
    static void order(EntityCreature mob, @Nullable Entity target) {
        mob.setTag(ALLOWED, target);
        mob.setTarget(target);
    }

    static void check(EntityCreature mob, Host<Instance, Entity> host) {
        Entity target = mob.getTarget();
        Entity allowed = mob.getTag(ALLOWED);
        if (target == null ? allowed != null : !target.equals(allowed)) {
            order(mob, target != null && !host.mayTarget(mob, target) ? allowed : target);
        }
    }
}
