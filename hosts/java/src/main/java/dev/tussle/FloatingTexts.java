package dev.tussle;

import java.util.HashMap;
import java.util.Map;

/** Moves floating texts, so that a host has only to show them. Use it from one thread at a time. */
public final class FloatingTexts implements AutoCloseable {
    private final long handle;
    private final Map<Long, Display> displays = new HashMap<>();
    private long lastNumber;

    /** Keeps at most {@code cap} texts alive: the oldest make way. 256 suits most servers. */
    public FloatingTexts(int cap) {
        try (Wire wire = Wire.open(Call.FLOATING_OPEN, 0)) {
            wire.put((long) cap).send();
            handle = wire.nextLong();
        }
    }

    /** Starts moving a display, which is at the effect's position. */
    public void add(Effect.FloatingText effect, Display display) {
        try (Wire wire = Wire.open(Call.FLOATING_ADD, handle)) {
            wire.put(++lastNumber).put(effect.ticks()).put(effect.position()).put(effect.velocity());
            wire.put(effect.drag()).put(effect.gravity()).put(effect.scale()).send();
            displays.put(lastNumber, display);
            remove(wire.nextLong());
        }
    }

    /** Moves every display by one tick, and removes those whose time is up. */
    public void tick() {
        if (!displays.isEmpty()) {
            Task moves = Wire.task(Call.FLOATING_TICK, handle);
            moves.frames().forEach(frame -> displays.get(frame.display()).move(frame.position(), frame.scale()));
            moves.gone().forEach(this::remove);
        }
    }

    /** Removes every display. */
    @Override
    public void close() {
        Wire.closeOnce(Call.FLOATING_CLOSE, handle);
        displays.values().forEach(Display::remove);
        displays.clear();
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
