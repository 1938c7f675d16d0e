package dev.tussle;

import java.io.Serial;
import org.jspecify.annotations.Nullable;

/** A call that failed. A module that misbehaves never causes one: that is an {@link Outcome.Fault}. */
public final class TussleException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final Kind kind;

    TussleException(Kind kind, String message) {
        this(kind, message, null);
    }

    TussleException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    /** What went wrong. Later versions add no more. */
    public enum Kind {
        /** There is no native library for this platform, or it cannot be loaded. */
        UNAVAILABLE,
        /** A bad option or other argument. */
        BAD_ARGUMENT,
        /** The object has been closed. */
        CLOSED,
        /** The event was refused, and the map is unchanged. */
        BAD_EVENT,
        /** A map or a settings file did not load. The message has one line for each problem. */
        BAD_MAP,
        /** A state file or a recording could not be read or written. */
        STORAGE,
        /** The engine cannot run on this machine, or has a bug. After a bug, the object can only be closed. */
        INTERNAL
    }
}
