package dev.tussle;

/** A position in blocks, or a velocity in blocks per tick. {@code y} is up. */
public record Vector(double x, double y, double z) {
    public static final Vector ZERO = new Vector(0, 0, 0);

    public Vector plus(Vector other) {
        return new Vector(x + other.x, y + other.y, z + other.z);
    }

    public Vector times(double factor) {
        return new Vector(x * factor, y * factor, z * factor);
    }

    public double distance(Vector other) {
        return plus(other.times(-1)).length();
    }

    public double length() {
        return Math.sqrt(x * x + y * y + z * z);
    }
}
