package dev.tussle.minestom;

import dev.tussle.Vector;
import dev.tussle.adapter.Goals;
import dev.tussle.adapter.Goals.Goal;
import dev.tussle.adapter.Host;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.ai.EntityAIGroup;
import net.minestom.server.entity.ai.TargetSelector;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.damage.DamageType;
import net.minestom.server.instance.Instance;
import org.jspecify.annotations.Nullable;

/** The goals that a rule has given a mob, in place of its AI groups. It keeps their target selectors. */
final class Mind extends EntityAIGroup {
    private static final int SEARCH_TICKS = 10;
    private static final int STRIKE_TICKS = 20;
    private static final int SHOT_TICKS = 40;

    /** The widest gap between two bodies across which one can strike the other. */
    private static final double REACH = 1;

    private static final double MAX_SHOT_RANGE = 15;
    private static final double LOOK_RANGE = 8;
    private static final double ARRIVED = 1;

    /** A stroll goes up to this far, and begins after about this many ticks of rest. */
    private static final double STROLL_RANGE = 8;

    private static final int STROLL_TICKS = 120;

    /** Upwards, in blocks a second. */
    private static final double FLOATING = 3;

    private final EntityCreature mob;
    private final Goals goals;
    private final Host<Instance, Entity> host;
    private final Legs legs;
    private final Pos place;

    private long nextAttack;
    private long strollEnds;
    private Point strollGoal = Vec.ZERO;
    private boolean hasArrived;
    private boolean isReturning;
    private boolean isFollowing;
    private boolean seesTarget;
    private @Nullable Entity nearestPlayer;

    private Mind(EntityCreature mob, Goals goals, Host<Instance, Entity> host) {
        this.mob = mob;
        this.goals = goals;
        this.host = host;
        this.legs = new Legs(mob, goals, host);
        this.place = goals.place() == null ? mob.getPosition() : Convert.pos(goals.place());
    }

    static void give(EntityCreature mob, Goals goals, Host<Instance, Entity> host) {
        Mind mind = new Mind(mob, goals, host);
        Collection<EntityAIGroup> groups = Stunning.groups(mob);
        for (EntityAIGroup group : groups) {
            mind.getTargetSelectors().addAll(group.getTargetSelectors());
            if (group instanceof Mind old) {
                mind.nextAttack = old.nextAttack;
            }
        }
        groups.clear();
        groups.add(mind);
        mob.getNavigator().reset();
    }

    /** Whether a mob has goals that it acts on, or is stunned. Its rider then does not steer it. */
    static boolean isIn(EntityCreature mob) {
        return Stunning.holds(mob)
                || mob.getAIGroups().stream()
                        .anyMatch(group -> group instanceof Mind mind
                                && !mind.goals.order().isEmpty());
    }

    @Override
    public void tick(long time) {
        if (mob.isDead() || Flags.hasNoAi(mob)) {
            return;
        }
        Entity target = target();
        List<Goal> order = goals.order();
        // It can do something else while it swims or leaps.
        if (order.contains(Goal.SWIM)) {
            swim();
        }
        if (target != null && order.contains(Goal.LEAP) && mob.isOnGround() && mob.getVehicle() == null) {
            leap(target);
        }
        for (Goal goal : order) {
            if (run(goal, target)) {
                break;
            }
        }
    }

    private @Nullable Entity target() {
        if (mob.getTarget() == null && isTimeToSearch()) {
            for (TargetSelector selector : getTargetSelectors()) {
                if (mob.getTarget() == null) {
                    mob.setTarget(selector.findTarget());
                }
            }
        }
        Targets.check(mob, host);
        Entity target = mob.getTarget();
        if (target != null && !isAlive(target)) {
            Targets.order(mob, null);
        }
        return mob.getTarget();
    }

    /** Returns whether the goal could run. */
    private boolean run(Goal goal, @Nullable Entity target) {
        return switch (goal) {
            case MELEE -> target != null && strike(target);
            case RANGED -> target != null && shoot(target);
            case FLEE -> flee(target != null ? target : nearestPlayer(goals.radius()));
            case GO_TO -> goToPlace();
            case GUARD -> guard();
            case STROLL -> stroll();
            case LOOK -> look(nearestPlayer(LOOK_RANGE));
            case CHASE -> target != null && chase(target);
            case FOLLOW -> follow(host.ownerInWorld(mob));
            case SWIM, LEAP, DOORS -> false;
        };
    }

    /** Walks up to its target. Returns whether that is in reach. */
    private boolean approach(Entity target) {
        Point way = target.getPosition().sub(mob.getPosition());
        double gap = Math.hypot(way.x(), way.z())
                - (mob.getBoundingBox().width() + target.getBoundingBox().width()) / 2;
        boolean isInReach = gap <= REACH
                && way.y() <= mob.getBoundingBox().height()
                && -way.y() <= target.getBoundingBox().height()
                && sees(target);
        if (!isInReach || gap > REACH / 2) {
            legs.walkTowards(target.getPosition());
        } else {
            mob.lookAt(target);
        }
        return isInReach;
    }

    private boolean chase(Entity target) {
        approach(target);
        return true;
    }

    private boolean follow(@Nullable Entity owner) {
        isFollowing = owner != null && Goals.isLeftBehind(mob.getDistance(owner), isFollowing);
        if (isFollowing) {
            legs.walkTowards(owner.getPosition());
        }
        return isFollowing;
    }

    private void leap(Entity target) {
        Vector velocity = Goals.leap(Convert.vector(mob.getPosition()), Convert.vector(target.getPosition()), 1);
        if (velocity != null) {
            mob.setVelocity(Convert.velocity(velocity));
        }
    }

    private boolean strike(Entity target) {
        if (approach(target) && target instanceof LivingEntity victim && takeTurn(STRIKE_TICKS)) {
            mob.swingMainHand();
            float amount = Hits.toFloat(mob.getAttributeValue(Attribute.ATTACK_DAMAGE));
            victim.damage(new Damage(DamageType.MOB_ATTACK, mob, mob, null, amount));
        }
        return true;
    }

    private boolean shoot(Entity target) {
        if (mob.getDistance(target) > Math.min(goals.radius(), MAX_SHOT_RANGE) || !sees(target)) {
            legs.walkTowards(target.getPosition());
        } else {
            mob.lookAt(target);
            if (takeTurn(SHOT_TICKS)) {
                Projectiles.shoot(mob, target);
            }
        }
        return true;
    }

    private boolean flee(@Nullable Entity threat) {
        if (threat == null || mob.getDistance(threat) > goals.radius()) {
            return false;
        }
        Vec away = mob.getPosition().sub(threat.getPosition()).asVec().withY(0);
        Vec way = away.isZero() ? new Vec(1, 0, 0) : away.normalize();
        legs.walkTowards(mob.getPosition().add(way.mul(STROLL_RANGE)));
        return true;
    }

    private boolean goToPlace() {
        hasArrived = hasArrived || !walkTo(place);
        return !hasArrived;
    }

    private boolean guard() {
        isReturning = (isReturning || mob.getDistance(place) > goals.radius()) && walkTo(place);
        if (isReturning) {
            Targets.order(mob, null);
        }
        return isReturning;
    }

    private boolean stroll() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (mob.getAliveTicks() >= strollEnds && random.nextInt(STROLL_TICKS) == 0) {
            Vec way = new Vec(random.nextDouble(STROLL_RANGE), 0, 0).rotateAroundY(random.nextDouble(2 * Math.PI));
            strollGoal = mob.getPosition().add(way);
            boolean isAllowed = !goals.order().contains(Goal.GUARD) || place.distance(strollGoal) < goals.radius();
            strollEnds = isAllowed ? mob.getAliveTicks() + STROLL_TICKS : 0;
        }
        return mob.getAliveTicks() < strollEnds && walkTo(strollGoal);
    }

    private boolean look(@Nullable Entity player) {
        if (player != null) {
            mob.lookAt(player);
        }
        return player != null;
    }

    private void swim() {
        Point chest = mob.getPosition().add(0, mob.getEyeHeight() / 2, 0);
        if (MinestomTerrain.blockAt(mob.getInstance(), chest).isLiquid()
                && mob.getVelocity().y() < 0) {
            mob.setVelocity(mob.getVelocity().withY(FLOATING));
        }
    }

    /** Returns false if it is there already. A place may be a little above or below the floor. */
    private boolean walkTo(Point goal) {
        Point way = goal.sub(mob.getPosition());
        boolean isThere = Math.hypot(way.x(), way.z()) <= ARRIVED && Math.abs(way.y()) <= 2 * ARRIVED;
        if (!isThere) {
            legs.walkTowards(goal);
        }
        return !isThere;
    }

    private boolean takeTurn(int pause) {
        boolean isReady = mob.getAliveTicks() >= nextAttack;
        if (isReady) {
            nextAttack = mob.getAliveTicks() + pause;
        }
        return isReady;
    }

    /** It looks again before each attack, and now and then between them. */
    private boolean sees(Entity target) {
        if (isTimeToSearch() || mob.getAliveTicks() >= nextAttack) {
            seesTarget = host.canSee(mob, target);
        }
        return seesTarget;
    }

    private @Nullable Entity nearestPlayer(double range) {
        if (isTimeToSearch()) {
            nearestPlayer = MinestomGame.playersNear(mob, Math.max(goals.radius(), LOOK_RANGE)).stream()
                    .filter(MinestomGame::isAttackable)
                    .min(Comparator.comparingDouble(mob::getDistanceSquared))
                    .orElse(null);
        }
        return nearestPlayer != null && isAlive(nearestPlayer) && mob.getDistance(nearestPlayer) <= range
                ? nearestPlayer
                : null;
    }

    private boolean isAlive(Entity other) {
        return mob.getInstance().equals(other.getInstance())
                && !(other instanceof LivingEntity living && living.isDead());
    }

    private boolean isTimeToSearch() {
        return (mob.getAliveTicks() + mob.getEntityId()) % SEARCH_TICKS == 0;
    }
}
