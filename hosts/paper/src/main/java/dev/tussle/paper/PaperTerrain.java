package dev.tussle.paper;

import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Box;
import dev.tussle.adapter.Terrain;
import org.bukkit.HeightMap;
import org.bukkit.Material;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.data.Waterlogged;
import org.bukkit.util.BoundingBox;
import org.jspecify.annotations.Nullable;

/** Reads Paper's blocks, light and weather. */
final class PaperTerrain implements Terrain<World> {
    static Block blockAt(World world, BlockPlace at) {
        return world.getBlockAt(at.x(), at.y(), at.z());
    }

    static boolean isWithinHeight(World world, int y) {
        return y >= world.getMinHeight() && y < world.getMaxHeight();
    }

    @Override
    public @Nullable Box collision(World world, int x, int y, int z) {
        if (type(world, x, y, z).isAir()) {
            return null;
        }
        return world.getBlockAt(x, y, z).getCollisionShape().getBoundingBoxes().stream()
                .reduce(BoundingBox::union)
                .map(box -> new Box(
                        box.getMinX(), box.getMinY(), box.getMinZ(), box.getMaxX(), box.getMaxY(), box.getMaxZ()))
                .orElse(null);
    }

    @Override
    public boolean isLiquid(World world, int x, int y, int z) {
        return switch (type(world, x, y, z)) {
            case AIR -> false;
            case WATER, LAVA, BUBBLE_COLUMN, KELP, KELP_PLANT, SEAGRASS, TALL_SEAGRASS -> true;
            default -> world.getBlockData(x, y, z) instanceof Waterlogged block && block.isWaterlogged();
        };
    }

    @Override
    public String block(World world, BlockPlace at) {
        return Convert.id(type(world, at.x(), at.y(), at.z()));
    }

    @Override
    public int light(World world, BlockPlace at) {
        return blockAt(world, at).getLightLevel();
    }

    @Override
    public boolean isUnderSky(World world, BlockPlace at) {
        // The quick height map counts water too, so the blocks below its top are read.
        int lowest = Math.max(at.y(), world.getMinHeight() - 1);
        for (int y = world.getHighestBlockYAt(at.x(), at.z(), HeightMap.MOTION_BLOCKING); y > lowest; y--) {
            if (collision(world, at.x(), y, at.z()) != null) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String biome(World world, BlockPlace at) {
        return Convert.id(world.getBiome(at.x(), at.y(), at.z()));
    }

    @Override
    public long time(World world) {
        return world.getTime();
    }

    /** The game's thunder runs on a clock of its own, and shows only while it rains. */
    @Override
    public String weather(World world) {
        return !world.hasStorm() ? "clear" : world.isThundering() ? "thunder" : "rain";
    }

    private static Material type(World world, int x, int y, int z) {
        return isWithinHeight(world, y) ? world.getType(x, y, z) : Material.AIR;
    }
}
