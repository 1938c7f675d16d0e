package dev.tussle;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/** Moves floating texts, so that a host has only to show them. Use it from one thread at a time. */
public final class FloatingTexts implements AutoCloseable {
    private static final int MOTION_BYTES = 80;
    private static final long FRAME_BYTES = 48;

    private final long handle;
    private final Map<Long, Display> displays = new HashMap<>();
    private long lastNumber;

    /** Keeps at most {@code cap} texts alive: the oldest make way. 256 suits most servers. */
    public FloatingTexts(int cap) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment opened = arena.allocate(JAVA_LONG);
            Native.run("tussle_floating_open", (long) cap, opened);
            handle = opened.get(JAVA_LONG, 0);
        }
    }

    /** Starts moving a display, which is at the effect's position. */
    public void add(Effect.FloatingText effect, Display display) {
        try (Arena arena = Arena.ofConfined()) {
            Vector at = effect.position();
            Vector by = effect.velocity();
            double[] numbers = {
                at.x(), at.y(), at.z(), by.x(), by.y(), by.z(), effect.drag(), effect.gravity(), effect.scale()
            };
            MemorySegment motion = arena.allocate(MOTION_BYTES, Double.BYTES);
            motion.set(JAVA_INT, 0, MOTION_BYTES);
            motion.set(JAVA_INT, 4, effect.ticks());
            motion.asSlice(8).copyFrom(MemorySegment.ofArray(numbers));
            MemorySegment evicted = arena.allocate(JAVA_LONG);
            Native.run("tussle_floating_add", handle, motion, ++lastNumber, evicted);
            displays.put(lastNumber, display);
            remove(evicted.get(JAVA_LONG, 0));
        }
    }

    /** Moves every display by one tick, and removes those whose time is up. */
    public void tick() {
        if (displays.isEmpty()) {
            return;
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment frames = arena.allocate(FRAME_BYTES * displays.size(), Double.BYTES);
            MemorySegment count = arena.allocate(JAVA_LONG);
            Native.run("tussle_floating_tick", handle, frames, (long) displays.size(), count);
            for (long index = 0; index < count.get(JAVA_LONG, 0); index++) {
                show(frames.asSlice(index * FRAME_BYTES, FRAME_BYTES));
            }
        }
    }

    /** Removes every display. */
    @Override
    public void close() {
        Native.close(() -> Native.run("tussle_floating_close", handle));
        displays.values().forEach(Display::remove);
        displays.clear();
    }

    /** Reads a {@code TussleFrame}. */
    private void show(MemorySegment frame) {
        long number = frame.get(JAVA_LONG, 0);
        if (frame.get(JAVA_INT, 40) != 0) {
            remove(number);
        } else {
            Vector position =
                    new Vector(frame.get(JAVA_DOUBLE, 8), frame.get(JAVA_DOUBLE, 16), frame.get(JAVA_DOUBLE, 24));
            displays.get(number).move(position, frame.get(JAVA_DOUBLE, 32));
        }
    }

    private void remove(long number) {
        Display display = displays.remove(number);
        if (display != null) {
            display.remove();
        }
    }

    /** What shows one text in the game. */
    public interface Display {
        void move(Vector position, double scale);

        void remove();
    }
}
