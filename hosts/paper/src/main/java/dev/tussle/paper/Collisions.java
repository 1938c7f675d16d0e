package dev.tussle.paper;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;

/**
 * Entities that neither push nor are pushed. Paper's {@code setCollidable(false)} would let arrows pass through them too,
 * so each is made an exception for whoever comes near.
 */
final class Collisions {
    private static final int REFRESH_TICKS = 4;

    /** Further than anyone sprints between two refreshes. */
    private static final double MARGIN = 2;

    private final Set<LivingEntity> passable = new HashSet<>();
    private int ticks;

    void set(LivingEntity entity, boolean collides) {
        if (!collides) {
            passable.add(entity);
            refresh(entity);
        } else if (passable.remove(entity)) {
            entity.getCollidableExemptions().clear();
        }
    }

    void tick() {
        if (passable.isEmpty() || ticks++ % REFRESH_TICKS != 0) {
            return;
        }
        List.copyOf(passable).forEach(entity -> set(entity, !entity.isValid()));
    }

    private static void refresh(LivingEntity entity) {
        var exempt = entity.getCollidableExemptions();
        exempt.clear();
        for (Entity other :
                entity.getWorld().getNearbyEntities(entity.getBoundingBox().expand(MARGIN))) {
            exempt.add(other.getUniqueId());
        }
    }
}
