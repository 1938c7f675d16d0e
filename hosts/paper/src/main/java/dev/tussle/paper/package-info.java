/** Tussle for Paper. Other plugins use {@link dev.tussle.paper.TusslePlugin#send} and its event. */
@NullMarked
package dev.tussle.paper;

import org.jspecify.annotations.NullMarked;
