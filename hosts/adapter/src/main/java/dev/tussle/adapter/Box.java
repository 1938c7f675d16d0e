package dev.tussle.adapter;

/** The bounds of a block's collision shape, measured from the block's lowest corner. */
public record Box(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
    public static final Box FULL = new Box(0, 0, 0, 1, 1, 1);
}
