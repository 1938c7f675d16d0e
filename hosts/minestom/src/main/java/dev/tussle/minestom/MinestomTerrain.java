package dev.tussle.minestom;

import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Box;
import dev.tussle.adapter.Terrain;
import net.minestom.server.collision.Shape;
import net.minestom.server.coordinate.Point;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.LightingChunk;
import net.minestom.server.instance.Weather;
import net.minestom.server.instance.block.Block;
import net.minestom.server.world.DimensionType;
import org.jspecify.annotations.Nullable;

/** Reads an instance's blocks and sky. */
final class MinestomTerrain implements Terrain<Instance> {
    private static final int FULL_LIGHT = 15;

    /** How much less light the sky gives at midnight. */
    private static final int NIGHT_DIMMING = 11;

    private static final double DAY_TICKS = 24_000;

    /** The sort of block at a place. All is stone where nothing is loaded, so that no mob walks there. */
    static Block blockAt(Instance world, int x, int y, int z) {
        Chunk chunk = world.getChunkAt(x, z);
        if (chunk == null) {
            return Block.STONE;
        }
        chunk.lockReadLock();
        try {
            return chunk.getBlock(x, y, z, Block.Getter.Condition.TYPE);
        } finally {
            chunk.unlockReadLock();
        }
    }

    static Block blockAt(Instance world, Point at) {
        return blockAt(world, at.blockX(), at.blockY(), at.blockZ());
    }

    @Override
    public @Nullable Box collision(Instance world, int x, int y, int z) {
        Block block = blockAt(world, x, y, z);
        if (block.isAir()) {
            return null;
        }
        Shape shape = block.registry().collisionShape();
        Point min = shape.relativeStart();
        Point max = shape.relativeEnd();
        return max.y() > min.y() ? new Box(min.x(), min.y(), min.z(), max.x(), max.y(), max.z()) : null;
    }

    @Override
    public boolean isLiquid(Instance world, int x, int y, int z) {
        return blockAt(world, x, y, z).isLiquid();
    }

    @Override
    public String block(Instance world, BlockPlace at) {
        return blockAt(world, at.x(), at.y(), at.z()).name();
    }

    /** Only a {@link LightingChunk} works out light. In any other, the open sky is all that gives it. */
    @Override
    public int light(Instance world, BlockPlace at) {
        DimensionType dimension = world.getCachedDimensionType();
        boolean isLit = world.getChunkAt(at.x(), at.z()) instanceof LightingChunk
                && at.y() >= dimension.minY()
                && at.y() < dimension.maxY();
        int sky = isLit ? world.getSkyLight(at.x(), at.y(), at.z()) : isUnderSky(world, at) ? FULL_LIGHT : 0;
        int lamps = isLit ? world.getBlockLight(at.x(), at.y(), at.z()) : 0;
        return Math.max(lamps, dimension.hasSkylight() ? sky - dimming(world) : 0);
    }

    @Override
    public boolean isUnderSky(Instance world, BlockPlace at) {
        DimensionType dimension = world.getCachedDimensionType();
        for (int y = Math.max(at.y() + 1, dimension.minY()); y < dimension.maxY(); y++) {
            if (collision(world, at.x(), y, at.z()) != null) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String biome(Instance world, BlockPlace at) {
        DimensionType dimension = world.getCachedDimensionType();
        return Convert.id(world.getBiome(at.x(), Math.clamp(at.y(), dimension.minY(), dimension.maxY() - 1), at.z()));
    }

    @Override
    public long time(Instance world) {
        return world.getTime();
    }

    @Override
    public String weather(Instance world) {
        Weather weather = world.getWeather();
        return !weather.isRaining() ? "clear" : weather.thunderLevel() > 0 ? "thunder" : "rain";
    }

    /** By Minecraft's curve for the sun's height, and its clouds. */
    private static int dimming(Instance world) {
        double sinceNoon = Math.floorMod(world.getTime() - 6000, (int) DAY_TICKS) / DAY_TICKS;
        double turn = (2 * sinceNoon + 0.5 - Math.cos(sinceNoon * Math.PI) / 2) / 3;
        double sun = 0.5 + 2 * Math.clamp(Math.cos(turn * 2 * Math.PI), -0.25, 0.25);
        Weather weather = world.getWeather();
        double clouds = (1 - weather.rainLevel() * 5 / 16) * (1 - weather.thunderLevel() * 5 / 16);
        return (int) ((1 - sun * clouds) * NIGHT_DIMMING);
    }
}
