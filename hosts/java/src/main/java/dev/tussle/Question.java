package dev.tussle;

import org.jspecify.annotations.Nullable;

/**
 * Something that a module wants to know of an event's world. Never load a chunk to answer it.
 *
 * @param about {@code block}, {@code solid}, {@code light}, {@code sky}, {@code ground}, {@code biome}, {@code time},
 *     {@code weather}, {@code is_clear} or {@code nearby}. The answer to any other is unknown
 * @param to the other end, for {@code is_clear}
 * @param radius for {@code nearby}
 * @param round how many times its event had been run when it was first asked
 */
public record Question(
        String about, Vector position, @Nullable Vector to, double radius, int round) {}
