/**
 * Tussle for Java. An {@link dev.tussle.Engine} opens a {@link dev.tussle.TussleMap}, which answers each
 * {@link dev.tussle.Event} with an {@link dev.tussle.Outcome}.
 */
@NullMarked
package dev.tussle;

import org.jspecify.annotations.NullMarked;
