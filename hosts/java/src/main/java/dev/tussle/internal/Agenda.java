package dev.tussle.internal;

import dev.tussle.Effect;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Work that waits for the game to leave its handlers: effects, mostly. Any thread may add to it. */
final class Agenda {
    /** What is past this waits for the next tick, so that modules cannot hold a tick up with effects. */
    private static final int MAX_PER_RUN = 4096;

    /** With this much waiting, sounds, particles and floating texts are dropped. Nothing else ever is. */
    private static final int MAX_WAITING_WITH_COSMETICS = 2 * MAX_PER_RUN;

    /** What is past this is done at once, so that the queue cannot grow without end. */
    private static final int MAX_WAITING = 65_536;

    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();

    @SuppressWarnings("ThreadLocalUsage") // It is per host, and is emptied after each effect.
    private final ThreadLocal<@Nullable Effect> current = new ThreadLocal<>();

    private final Warnings warnings;

    Agenda(Warnings warnings) {
        this.warnings = warnings;
    }

    void add(Runnable task) {
        tasks.add(() -> {
            try {
                task.run();
            } catch (RuntimeException failure) {
                warnings.warn("Tussle", "the game refused a change", failure);
            }
        });
    }

    void add(String map, Effect effect, Performance performance) {
        if (tasks.size() >= MAX_WAITING_WITH_COSMETICS && isCosmetic(effect)) {
            warnings.warn(
                    map,
                    "sounds, particles and floating texts are being dropped",
                    "more than " + MAX_WAITING_WITH_COSMETICS + " effects are waiting");
            return;
        }
        tasks.add(() -> {
            current.set(effect);
            try {
                performance.run();
            } catch (IOException | RuntimeException failure) {
                warnings.warn(map, "the effect `" + effect.jsonName() + "` failed", failure);
            } finally {
                current.remove();
            }
        });
    }

    private static boolean isCosmetic(Effect effect) {
        return effect instanceof Effect.Sound
                || effect instanceof Effect.Particle
                || effect instanceof Effect.FloatingText;
    }

    /** The effect that this thread is carrying out, which is the cause of any event that the game fires meanwhile. */
    @Nullable
    Effect current() {
        return current.get();
    }

    /** Does what is waiting, and what that leads to, in order. */
    void run() {
        int most = Math.max(MAX_PER_RUN, tasks.size() - MAX_WAITING);
        for (int done = 0; done < most && !tasks.isEmpty(); done++) {
            tasks.remove().run();
        }
    }

    boolean isEmpty() {
        return tasks.isEmpty();
    }

    /** The carrying out of one effect. */
    interface Performance {
        void run() throws IOException;
    }
}
