package dev.tussle.paper;

import com.destroystokyo.paper.entity.Pathfinder;
import com.destroystokyo.paper.entity.ai.Goal;
import com.destroystokyo.paper.entity.ai.GoalType;
import com.destroystokyo.paper.entity.ai.MobGoals;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bukkit.Bukkit;
import org.bukkit.Location;
import org.bukkit.attribute.Attribute;
import org.bukkit.block.data.type.Door;
import org.bukkit.entity.Mob;
import org.bukkit.util.Vector;
import org.mockbukkit.mockbukkit.entity.EntityMock;

/** One mob's goals, chosen by priority and type as in Paper, and a pathfinder that walks in a straight line, up to a shut door. */
final class MockMind {
    private static final Map<Mob, MockMind> MINDS = new LinkedHashMap<>();

    /** Blocks a tick, for each unit of the attribute. */
    private static final double PACE = 0.2;

    private final Mob mob;
    private final List<Ranked> goals = new ArrayList<>();
    private final List<Goal<?>> running = new ArrayList<>();
    private Location destination;
    private double speed;
    private boolean opensDoors;

    private MockMind(Mob mob) {
        this.mob = mob;
    }

    static MockMind of(Mob mob) {
        return MINDS.computeIfAbsent(mob, MockMind::new);
    }

    static MobGoals api() {
        return proxy(MobGoals.class, (unused, method, arguments) -> {
            MockMind mind = of((Mob) arguments[0]);
            switch (method.getName()) {
                case "addGoal" -> mind.goals.add(new Ranked((Integer) arguments[1], (Goal<?>) arguments[2]));
                case "removeGoal" -> mind.goals.removeIf(it -> it.goal.getKey().equals(arguments[1]));
                case "removeAllGoals" -> mind.goals.clear();
                default -> throw new UnsupportedOperationException(method.getName());
            }
            mind.keepOnly(mind.goals.stream().<Goal<?>>map(Ranked::goal).toList());
            return null;
        });
    }

    static void tickAll() {
        MINDS.keySet().removeIf(mob -> !mob.isValid());
        List.copyOf(MINDS.values()).forEach(MockMind::tick);
    }

    static void forgetAll() {
        MINDS.clear();
    }

    Pathfinder pathfinder() {
        return proxy(Pathfinder.class, (unused, method, arguments) -> {
            switch (method.getName()) {
                case "moveTo" -> {
                    destination = (Location) arguments[0];
                    speed = (Double) arguments[1];
                }
                case "stopPathfinding" -> destination = null;
                case "setCanOpenDoors" -> opensDoors = (Boolean) arguments[0];
                case "getCurrentPath" -> {
                    return destination == null || (!opensDoors && isShutDoor(nextPoint()))
                            ? null
                            : proxy(Pathfinder.PathResult.class, (path, getter, none) -> nextPoint());
                }
                case "hasPath", "setCanFloat" -> {}
                default -> throw new UnsupportedOperationException(method.getName());
            }
            return destination != null;
        });
    }

    private Location nextPoint() {
        Vector way =
                destination.toVector().subtract(mob.getLocation().toVector()).setY(0);
        return mob.getLocation().add(way.normalize().multiply(0.6)).toBlockLocation();
    }

    private static boolean isShutDoor(Location at) {
        return at.getBlock().getBlockData() instanceof Door door && !door.isOpen();
    }

    private void tick() {
        if (!mob.hasAI()) {
            return;
        }
        if (Bukkit.getCurrentTick() % 2 == 0) {
            think();
        }
        if (destination != null) {
            Vector way = destination
                    .toVector()
                    .subtract(mob.getLocation().toVector())
                    .setY(0);
            double step =
                    PACE * speed * mob.getAttribute(Attribute.MOVEMENT_SPEED).getValue();
            if (way.length() < 0.5) {
                destination = null;
            } else if (!isShutDoor(nextPoint())) {
                ((EntityMock) mob)
                        .setLocation(mob.getLocation().add(way.normalize().multiply(step)));
            }
        }
    }

    private void think() {
        Set<GoalType> taken = EnumSet.noneOf(GoalType.class);
        List<Goal<?>> chosen = new ArrayList<>();
        goals.sort(Comparator.comparingInt(Ranked::priority));
        for (Ranked each : goals) {
            if (Collections.disjoint(taken, each.goal.getTypes()) && each.goal.shouldActivate()) {
                taken.addAll(each.goal.getTypes());
                chosen.add(each.goal);
            }
        }
        keepOnly(chosen);
        for (Goal<?> goal : chosen) {
            if (!running.contains(goal)) {
                running.add(goal);
                goal.start();
            }
            goal.tick();
        }
    }

    private void keepOnly(List<Goal<?>> kept) {
        running.stream().filter(goal -> !kept.contains(goal)).forEach(Goal::stop);
        running.retainAll(kept);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private record Ranked(int priority, Goal<?> goal) {}
}
