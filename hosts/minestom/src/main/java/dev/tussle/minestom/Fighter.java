package dev.tussle.minestom;

import java.time.Duration;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.ai.EntityAIGroupBuilder;
import net.minestom.server.entity.ai.TargetSelector;
import net.minestom.server.entity.ai.goal.MeleeAttackGoal;
import net.minestom.server.entity.pathfinding.PPath;
import org.jspecify.annotations.Nullable;

/** A mob that walks to its target and attacks it once a second. Minestom's own mobs do nothing. */
public final class Fighter extends EntityCreature {
    private static final double REACH = 2.5;
    private static final int PATH_TICKS = 20;

    public Fighter(EntityType type) {
        super(type);
        getNavigator().setNodeGenerator(LoadedGround::new);
        addAIGroup(new EntityAIGroupBuilder()
                .addGoalSelector(new MeleeAttackGoal(this, REACH, Duration.ofSeconds(1)))
                .addTargetSelector(new TargetSelector(this) {
                    @Override
                    public @Nullable Entity findTarget() {
                        return getTarget();
                    }
                })
                .build());
    }

    @Override
    public void aiTick(long time) {
        var target = getTarget();
        if (target != null && (target.isRemoved() || (target instanceof LivingEntity living && living.isDead()))) {
            setTarget(null);
        }
        if (!isDead() && !Flags.hasNoAi(this)) {
            // Minestom seeks no new path to a target that stands still, even if a knock has spoilt the old one.
            if (getAliveTicks() % PATH_TICKS == 0
                    && isOnGround()
                    && getNavigator().getState() != PPath.State.FOLLOWING) {
                getNavigator().reset();
            }
            super.aiTick(time);
        }
    }
}
