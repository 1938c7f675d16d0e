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

    private static final int MAX_WAITING_EFFECTS = 65_536;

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
        if (tasks.size() >= MAX_WAITING_EFFECTS) {
            warnings.warn(map, "effects are being dropped", "more than " + MAX_WAITING_EFFECTS + " are waiting");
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

    /** The effect that this thread is carrying out, which is the cause of any event that the game fires meanwhile. */
    @Nullable
    Effect current() {
        return current.get();
    }

    /** Does what is waiting, and what that leads to, in order. */
    void run() {
        for (int done = 0; done < MAX_PER_RUN && !tasks.isEmpty(); done++) {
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
