package dev.tussle;

import static java.util.Objects.requireNonNullElse;

/**
 * Ties an event to the effect that caused it, so that the engine can cut endless chains. A host copies it from the
 * effect to every event that results.
 */
public record Cause(long chain, int depth, String label) {
    public Cause {
        label = requireNonNullElse(label, "");
    }
}
