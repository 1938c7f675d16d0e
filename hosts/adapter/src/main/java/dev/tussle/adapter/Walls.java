package dev.tussle.adapter;

import dev.tussle.Vector;
import org.jspecify.annotations.Nullable;

/** Finds the first block on a straight line that stops an arrow, and so blocks the view. */
final class Walls<W> {
    /** The distance to the wall on a line that has none. */
    static final double NONE = Double.POSITIVE_INFINITY;

    /** The distance on a line that leaves the loaded world before it meets a wall. */
    static final double UNKNOWN = Double.NaN;

    private static final int CHUNK_BITS = 4;

    private final Game<W, ?> game;
    private final @Nullable Terrain<W> terrain;

    Walls(Game<W, ?> game, @Nullable Terrain<W> terrain) {
        this.game = game;
        this.terrain = terrain;
    }

    /** A game that cannot read its blocks has no walls. */
    boolean isClear(W world, Vector from, Vector to) {
        return terrain == null || distance(world, from, to) == NONE;
    }

    /** How far the first wall is from the start. It visits each block that the line goes through, once. */
    double distance(W world, Vector from, Vector to) {
        if (terrain == null || !Names.isInBounds(from) || !Names.isInBounds(to) || !game.isLoaded(world, from)) {
            return UNKNOWN;
        }
        Axis x = new Axis(from.x(), to.x());
        Axis y = new Axis(from.y(), to.y());
        Axis z = new Axis(from.z(), to.z());
        while (true) {
            Box box = terrain.collision(world, x.block, y.block, z.block);
            double part = box == null ? NONE : entry(box, x, y, z);
            if (part <= 1) {
                return part * from.distance(to);
            }
            Axis next = x.leaves() < z.leaves() ? x : z;
            boolean isVertical = y.leaves() < next.leaves();
            next = isVertical ? y : next;
            if (next.leaves() > 1) {
                return NONE;
            }
            int chunk = next.block >> CHUNK_BITS;
            next.block += next.length > 0 ? 1 : -1;
            if (!isVertical
                    && next.block >> CHUNK_BITS != chunk
                    && !game.isLoaded(world, new Vector(x.block, y.block, z.block))) {
                return UNKNOWN;
            }
        }
    }

    /** The part of the line that comes before a box in the block that it has reached. Touching the box is no hit. */
    private static double entry(Box box, Axis x, Axis y, Axis z) {
        double enters = Math.max(
                Math.max(0, x.enters(box.minX(), box.maxX())),
                Math.max(y.enters(box.minY(), box.maxY()), z.enters(box.minZ(), box.maxZ())));
        double exits = Math.min(
                x.exits(box.minX(), box.maxX()),
                Math.min(y.exits(box.minY(), box.maxY()), z.exits(box.minZ(), box.maxZ())));
        return enters < exits && enters < 1 ? enters : NONE;
    }

    /** The line along one axis. Its methods give parts of the whole line, from 0 at its start to 1 at its end. */
    private static final class Axis {
        final double start;
        final double length;
        int block;

        Axis(double start, double end) {
            this.start = start;
            this.length = end - start;
            this.block = (int) Math.floor(start);
        }

        double leaves() {
            return length == 0 ? NONE : exits(0, 1);
        }

        double enters(double min, double max) {
            if (length == 0) {
                return start >= block + min && start < block + max ? 0 : NONE;
            }
            return (block + (length > 0 ? min : max) - start) / length;
        }

        double exits(double min, double max) {
            return length == 0 ? NONE : (block + (length > 0 ? max : min) - start) / length;
        }
    }
}
