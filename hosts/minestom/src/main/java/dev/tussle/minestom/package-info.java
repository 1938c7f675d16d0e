/** Tussle for Minestom. Start at {@link dev.tussle.minestom.Tussle}. */
@NullMarked
package dev.tussle.minestom;

import org.jspecify.annotations.NullMarked;
