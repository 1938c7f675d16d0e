package dev.tussle.adapter;

import org.jspecify.annotations.Nullable;

/**
 * Reads a game's blocks and sky. It is asked only about places that are {@linkplain Game#isLoaded loaded}, but those may
 * be above or below the world, where all is air.
 */
public interface Terrain<W> {
    /** Null if the block stops nothing. Each projectile asks for this every tick, so it must be quick. */
    @Nullable
    Box collision(W world, int x, int y, int z);

    boolean isLiquid(W world, int x, int y, int z);

    /** Its id with no state, such as {@code minecraft:air}. */
    String block(W world, BlockPlace at);

    /** From 0 to 15: the greater of block light, and sky light dimmed by the time of day. */
    int light(W world, BlockPlace at);

    /** Whether nothing solid is above. */
    boolean isUnderSky(W world, BlockPlace at);

    String biome(W world, BlockPlace at);

    /** In ticks, where 6,000 is the first noon. */
    long time(W world);

    /** {@code clear}, {@code rain} or {@code thunder}. */
    String weather(W world);
}
