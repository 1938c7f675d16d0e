package dev.tussle.minestom;

import dev.tussle.adapter.Goals;
import dev.tussle.adapter.Host;
import java.util.ArrayDeque;
import java.util.Queue;
import net.minestom.server.collision.CollisionUtils;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.pathfinding.PNode;
import net.minestom.server.entity.pathfinding.PathGenerator;
import net.minestom.server.entity.pathfinding.generators.GroundNodeGenerator;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/**
 * Walks a mob, or the mob that it rides. It goes straight until something is in the way, and only then looks for a path.
 * Minestom's navigator has no pace of its own, and throws when a path nears a chunk that is not loaded.
 */
final class Legs {
    /** In Minecraft a mob walks this many times the square of its {@code movement_speed} each tick. */
    private static final double PACE = 2.16;

    private static final double MAX_STEP = 1;
    private static final Vec JUMP = new Vec(0, 10, 0);
    private static final int SAFE_FALL = 3;

    /** The level speed, in blocks a second, from which a mob in the air is not merely jumping. */
    private static final double THROWN = 1;

    /** How far beyond its side it reaches a door. */
    private static final double ARM = 0.4;

    private static final int PLAN_TICKS = 20;
    private static final double PATH_REACH = 48;
    private static final double PATH_DETOUR = 24;

    /** A path is dropped once its goal has moved this far. */
    private static final double STALE = 2;

    private final EntityCreature mob;
    private final double speed;
    private final boolean opensDoors;
    private final Host<Instance, Entity> host;
    private final Queue<Vec> path = new ArrayDeque<>();
    private Point plannedFor = Vec.ZERO;
    private long nextPlan;

    Legs(EntityCreature mob, Goals goals, Host<Instance, Entity> host) {
        this.mob = mob;
        this.speed = goals.speed();
        this.opensDoors = goals.order().contains(Goals.Goal.DOORS);
        this.host = host;
    }

    /** Takes one tick's step. */
    void walkTowards(Point goal) {
        EntityCreature body = mob.getVehicle() instanceof EntityCreature steed && !Mind.isIn(steed) ? steed : mob;
        if (body.getVehicle() != null || isThrown(body)) {
            return;
        }
        Pos at = body.getPosition();
        if (goal.distance(plannedFor) > STALE && mob.getAliveTicks() >= nextPlan) {
            path.clear();
        }
        while (!path.isEmpty() && path.peek().withY(at.y()).distance(at) < 0.2) {
            path.remove();
        }
        Point next = path.isEmpty() ? goal : path.peek();
        if (step(body, next) || (opensDoors && openDoor(body, next))) {
            return;
        }
        if (!path.isEmpty() && next.y() > at.y() && body.isOnGround()) {
            body.setVelocity(JUMP);
        } else if (mob.getAliveTicks() >= nextPlan) {
            plan(body, goal);
        }
    }

    /** In Minecraft a mob that is knocked back, or leaps, cannot walk until it lands. */
    private static boolean isThrown(EntityCreature body) {
        Vec velocity = body.getVelocity();
        return !body.isOnGround()
                && !body.hasNoGravity()
                && Math.hypot(velocity.x(), velocity.z()) > THROWN
                && !MinestomTerrain.blockAt(body.getInstance(), body.getPosition())
                        .isLiquid();
    }

    /** Returns whether the way was free. */
    private boolean step(EntityCreature body, Point next) {
        Pos at = body.getPosition();
        Vec way = (body.hasNoGravity() ? next : next.withY(at.y())).sub(at).asVec();
        double attribute = body.getAttributeValue(Attribute.MOVEMENT_SPEED);
        double pace = Math.min(PACE * attribute * attribute, attribute) * speed;
        double length = Math.min(way.length(), Math.min(pace, MAX_STEP));
        if (length < Vec.EPSILON) {
            return true;
        }
        Vec step = way.normalize().mul(length);
        if (path.isEmpty() && body.isOnGround() && !body.hasNoGravity() && !isSafe(body.getInstance(), at.add(step))) {
            return false;
        }
        Pos reached = CollisionUtils.handlePhysics(body, step).newPosition();
        body.refreshPosition(at.withCoord(reached).withDirection(way));
        return reached.distance(at) > 0.9 * length;
    }

    /** A door that stops it is in the block ahead or, if it hangs on the far side, in the mob's own. */
    private boolean openDoor(EntityCreature body, Point next) {
        Pos knees = body.getPosition().add(0, 0.5, 0);
        Vec way = next.sub(knees).asVec().withY(0).normalize();
        Point ahead = knees.add(way.mul(body.getBoundingBox().width() / 2 + ARM));
        return Doors.open(body, knees, host) || Doors.open(body, ahead, host);
    }

    private static boolean isSafe(Instance world, Point at) {
        for (int down = 0; down <= SAFE_FALL + 1; down++) {
            Block block = MinestomTerrain.blockAt(world, at.sub(0, down, 0));
            if (block.isSolid() || block.isLiquid()) {
                return !block.compare(Block.LAVA);
            }
        }
        return false;
    }

    private void plan(EntityCreature body, Point goal) {
        nextPlan = mob.getAliveTicks() + PLAN_TICKS;
        plannedFor = goal;
        path.clear();
        Instance world = body.getInstance();
        Block.Getter blocks = (x, y, z, _) -> {
            Block block = MinestomTerrain.blockAt(world, x, y, z);
            return opensDoors && Doors.opensByHand(block) ? Block.AIR : block;
        };
        var found = PathGenerator.generate(
                blocks,
                body.getPosition(),
                goal,
                1,
                PATH_REACH,
                PATH_DETOUR,
                body.getBoundingBox(),
                body.isOnGround(),
                new GroundNodeGenerator(),
                null);
        found.getNodes().stream()
                .takeWhile(node -> node.getType() != PNode.Type.REPATH)
                .forEach(node -> path.add(new Vec(node.x(), node.y(), node.z())));
        // Minestom finds no path over a slab or a carpet.
        if (path.isEmpty()
                && body.isOnGround()
                && goal.y() >= body.getPosition().y()) {
            body.setVelocity(JUMP);
        }
    }
}
