package dev.tussle.paper;

import com.destroystokyo.paper.entity.ai.Goal;
import com.destroystokyo.paper.entity.ai.GoalKey;
import com.destroystokyo.paper.entity.ai.GoalType;
import dev.tussle.Vector;
import dev.tussle.adapter.Goals;
import dev.tussle.adapter.Host;
import java.util.EnumSet;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.bukkit.Bukkit;
import org.bukkit.GameMode;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Player;
import org.jspecify.annotations.Nullable;

/** The goals of {@code set_goals}, as one goal of Paper's that is more urgent than all of the game's. */
final class GivenGoals implements Goal<Mob> {
    /** The game's own start at about 0, and lower is more urgent. */
    static final int PRIORITY = -100;

    private static final GoalKey<Mob> KEY = GoalKey.of(Mob.class, SavedData.key("goals"));

    /** The game ticks a goal this often. */
    private static final int ACT_TICKS = 2;

    /** Finding a path is costly, so a mob chooses its goal and its way only this often. */
    private static final int PLAN_TICKS = 10;

    private static final int PLANS_PER_STROLL = 12;
    private static final double STROLL_DISTANCE = 8;
    private static final double FLEE_DISTANCE = 8;
    private static final double LOOK_DISTANCE = 8;
    private static final double MOST_SHOT_DISTANCE = 15;

    /** A path ends at the middle of a block, and a mob stops a little short of it. */
    private static final double ARRIVAL_DISTANCE = 1.5;

    private final Mob mob;
    private final Goals goals;
    private final MobAttacks attacks;
    private final Supplier<@Nullable Host<World, Entity>> hosts;

    private Goals.@Nullable Goal running;
    private @Nullable LivingEntity plannedTarget;
    private @Nullable Player watched;
    private int nextPlan;
    private boolean hasArrived;

    private GivenGoals(Mob mob, Goals goals, Supplier<@Nullable Host<World, Entity>> hosts) {
        this.mob = mob;
        this.goals = goals;
        this.attacks = new MobAttacks(mob);
        this.hosts = hosts;
    }

    /** Returns false if its kind cannot follow them. */
    static boolean give(Mob mob, Goals goals, Supplier<@Nullable Host<World, Entity>> hosts) {
        if (!MobKinds.obeysGoals(mob)
                || !(MobKinds.followsPaths(mob) || goals.order().isEmpty())) {
            return false;
        }
        var game = Bukkit.getMobGoals();
        game.removeGoal(mob, KEY);
        game.addGoal(mob, PRIORITY, new GivenGoals(mob, goals, hosts));
        game.addGoal(mob, PRIORITY, new BlockingGoal(KEY, GoalType.JUMP));
        game.addGoal(mob, PRIORITY, new BlockingGoal(KEY, GoalType.UNKNOWN_BEHAVIOR));
        if (goals.order().contains(Goals.Goal.SWIM)) {
            mob.getPathfinder().setCanFloat(true);
        }
        return true;
    }

    @Override
    public GoalKey<Mob> getKey() {
        return KEY;
    }

    @Override
    public EnumSet<GoalType> getTypes() {
        return EnumSet.of(GoalType.MOVE, GoalType.LOOK);
    }

    @Override
    public boolean shouldActivate() {
        return true;
    }

    @Override
    public void start() {
        mob.getPathfinder().stopPathfinding();
        nextPlan = 0;
    }

    @Override
    public void stop() {
        run(null);
    }

    /** The game would remove a mob whose tick throws. Its goals outlast the plugin, and then do nothing. */
    @Override
    public void tick() {
        Host<World, Entity> host = hosts.get();
        if (host != null) {
            host.attempt("a mob's goal", () -> act(host));
        }
    }

    private void act(Host<World, Entity> host) {
        boolean hasCaughtUp = running == Goals.Goal.FOLLOW && !isLeftBehind(host.ownerInWorld(mob));
        if (Bukkit.getCurrentTick() >= nextPlan || !Objects.equals(target(), plannedTarget) || hasCaughtUp) {
            nextPlan = Bukkit.getCurrentTick() + PLAN_TICKS;
            plan(host);
            plannedTarget = target();
        }
        if (goals.order().contains(Goals.Goal.SWIM)
                && mob.getLocation().add(0, 0.5, 0).getBlock().isLiquid()) {
            mob.setJumping(true);
        }
        if (plannedTarget != null && goals.order().contains(Goals.Goal.LEAP)) {
            leap(plannedTarget);
        }
        if (goals.order().contains(Goals.Goal.DOORS)) {
            Doors.openAhead(mob, host);
        }
        if (running == Goals.Goal.CHASE) {
            mob.lookAt(plannedTarget);
            if (attacks.reaches(plannedTarget)) {
                mob.getPathfinder().stopPathfinding();
            }
        } else if (running == Goals.Goal.MELEE) {
            mob.lookAt(plannedTarget);
            attacks.strike(plannedTarget);
        } else if (running == Goals.Goal.RANGED) {
            mob.lookAt(plannedTarget);
            if (isInRange(plannedTarget)) {
                attacks.shoot(plannedTarget);
            }
        } else if (running == Goals.Goal.LOOK && watched.getWorld().equals(mob.getWorld())) {
            mob.lookAt(watched);
        }
    }

    private void plan(Host<World, Entity> host) {
        for (Goals.Goal goal : goals.order()) {
            if (pursue(goal, host)) {
                return;
            }
        }
        run(null);
    }

    /** Sets out on a goal or keeps to it. Returns false if it has nothing to do now. */
    private boolean pursue(Goals.Goal goal, Host<World, Entity> host) {
        LivingEntity target = target();
        return switch (goal) {
            case MELEE -> target != null && walk(goal, target.getLocation());
            case RANGED -> target != null && walk(goal, isInRange(target) ? null : target.getLocation());
            case FLEE -> flee(target != null ? target : nearestPlayer(goals.radius(), PaperGame::isAttackable));
            case GO_TO -> {
                hasArrived = hasArrived || isWithin(place(), ARRIVAL_DISTANCE);
                yield !hasArrived && walk(goal, place());
            }
            case GUARD -> guard();
            case STROLL -> stroll();
            case LOOK -> {
                watched = nearestPlayer(LOOK_DISTANCE, player -> player.getGameMode() != GameMode.SPECTATOR);
                yield watched != null && walk(goal, null);
            }
            case CHASE -> target != null && walk(goal, attacks.reaches(target) ? null : target.getLocation());
            case FOLLOW -> {
                Entity owner = host.ownerInWorld(mob);
                yield isLeftBehind(owner) && walk(goal, owner.getLocation());
            }
            // These go with whatever else it does.
            case SWIM, LEAP, DOORS -> false;
        };
    }

    private boolean isLeftBehind(@Nullable Entity owner) {
        return owner != null
                && Goals.isLeftBehind(mob.getLocation().distance(owner.getLocation()), running == Goals.Goal.FOLLOW);
    }

    private void leap(LivingEntity target) {
        Vector velocity = mob.isOnGround() && !mob.isInsideVehicle()
                ? Goals.leap(Convert.vector(mob.getLocation()), Convert.vector(target.getLocation()), ACT_TICKS)
                : null;
        if (velocity != null) {
            mob.setVelocity(Convert.velocity(velocity));
        }
    }

    private boolean flee(@Nullable LivingEntity threat) {
        if (threat == null || !isWithin(threat.getLocation(), goals.radius())) {
            return false;
        }
        // Not straight away from it, or a wall would hold it for good.
        double angle = Math.atan2(mob.getZ() - threat.getZ(), mob.getX() - threat.getX())
                + ThreadLocalRandom.current().nextDouble(-0.7, 0.7);
        return walk(Goals.Goal.FLEE, towards(angle, FLEE_DISTANCE));
    }

    /** Once it has strayed, it goes all the way back. */
    private boolean guard() {
        double leeway = running == Goals.Goal.GUARD ? 0 : goals.radius();
        if (isWithin(place(), Math.max(leeway, ARRIVAL_DISTANCE))) {
            return false;
        }
        mob.setTarget(null);
        return walk(Goals.Goal.GUARD, place());
    }

    private boolean stroll() {
        if (running == Goals.Goal.STROLL) {
            return mob.getPathfinder().hasPath();
        }
        RandomGenerator random = ThreadLocalRandom.current();
        return random.nextInt(PLANS_PER_STROLL) == 0
                && walk(Goals.Goal.STROLL, towards(random.nextDouble(Math.TAU), random.nextDouble(2, STROLL_DISTANCE)));
    }

    /** With no place it stands still. Returns true. */
    private boolean walk(Goals.Goal goal, @Nullable Location to) {
        run(goal);
        if (to == null) {
            mob.getPathfinder().stopPathfinding();
        } else {
            // The game sets this too, for some kinds, so once would not be enough.
            mob.getPathfinder().setCanOpenDoors(goals.order().contains(Goals.Goal.DOORS));
            mob.getPathfinder().moveTo(nearer(to), goals.speed());
        }
        return true;
    }

    private void run(Goals.@Nullable Goal goal) {
        if (goal != running) {
            running = goal;
            mob.getPathfinder().stopPathfinding();
            mob.setAggressive(goal == Goals.Goal.MELEE || goal == Goals.Goal.RANGED);
        }
    }

    /** The game finds no path at all into a chunk that is not loaded, so a long way is walked in parts. */
    private Location nearer(Location to) {
        return Convert.isLoaded(mob.getWorld(), Convert.vector(to))
                ? to
                : towards(Math.atan2(to.getZ() - mob.getZ(), to.getX() - mob.getX()), STROLL_DISTANCE);
    }

    private @Nullable LivingEntity target() {
        LivingEntity target = mob.getTarget();
        return target != null && !target.isDead() && target.getWorld().equals(mob.getWorld()) ? target : null;
    }

    private @Nullable Player nearestPlayer(double radius, Predicate<Player> counts) {
        Player nearest = null;
        double least = radius;
        for (Player player : mob.getWorld().getPlayers()) {
            double distance = player.getLocation().distance(mob.getLocation());
            if (distance <= least && counts.test(player)) {
                nearest = player;
                least = distance;
            }
        }
        return nearest;
    }

    private boolean isInRange(LivingEntity target) {
        return isWithin(target.getLocation(), Math.min(goals.radius(), MOST_SHOT_DISTANCE))
                && mob.hasLineOfSight(target);
    }

    private boolean isWithin(Location place, double distance) {
        return mob.getLocation().distanceSquared(place) <= distance * distance;
    }

    private Location place() {
        return Convert.location(mob.getWorld(), goals.place());
    }

    private Location towards(double angle, double distance) {
        return mob.getLocation().add(Math.cos(angle) * distance, 0, Math.sin(angle) * distance);
    }
}
