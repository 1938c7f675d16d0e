package dev.tussle;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.System.Logger.Level;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.BiConsumer;

/** What engines and modules have logged. The newest 1,024 lines are kept until they are asked for. */
public final class Log {
    private static final List<Level> LEVELS = List.of(Level.DEBUG, Level.INFO, Level.WARNING, Level.ERROR);

    private Log() {}

    /** Gives each waiting line, oldest first: {@code Log.drain(logger::log)}. Call it every tick. */
    public static void drain(BiConsumer<Level, String> logger) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment level = arena.allocate(JAVA_INT);
            String line;
            while ((line = Native.take((MemorySegment) Native.invoke(ADDRESS, "tussle_log_poll", level))) != null) {
                logger.accept(LEVELS.get(level.get(JAVA_INT, 0)), line);
            }
        }
    }
}
