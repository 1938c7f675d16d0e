package dev.tussle.adapter;

import dev.tussle.Vector;

/** Where a block is. */
public record BlockPlace(int x, int y, int z) {
    /** Of the block that a position is in. */
    public static BlockPlace of(Vector position) {
        return new BlockPlace(
                (int) Math.floor(position.x()), (int) Math.floor(position.y()), (int) Math.floor(position.z()));
    }

    Vector corner() {
        return new Vector(x, y, z);
    }
}
