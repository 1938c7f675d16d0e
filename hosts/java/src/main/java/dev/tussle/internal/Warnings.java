package dev.tussle.internal;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;

/** Logs each sort of trouble at most once a minute, since a broken rule can cause it on every hit. */
final class Warnings {
    private static final long QUIET_NANOS = Duration.ofMinutes(1).toNanos();

    private final Logger log;
    private final Map<String, Long> lastLogged = new ConcurrentHashMap<>();

    Warnings(Logger log) {
        this.log = log;
    }

    void warn(String map, String trouble, Exception failure) {
        warn(map, trouble, failure.getMessage() == null ? failure.toString() : failure.getMessage());
    }

    void warn(String map, String trouble, String detail) {
        long now = System.nanoTime();
        lastLogged.values().removeIf(then -> now - then > QUIET_NANOS);
        if (lastLogged.putIfAbsent(map + trouble, now) == null) {
            log.warn("{}: {}: {}", map, trouble, printable(detail));
        }
    }

    /** Text that cannot steer a terminal or forge a line in a log. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
