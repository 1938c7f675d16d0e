package dev.tussle;

import org.jspecify.annotations.Nullable;

/**
 * A question, with what the game says to it.
 *
 * @param value a number, a boolean or a string, or null if the game does not know
 */
public record Answer(Question question, @Nullable Object value) {}
