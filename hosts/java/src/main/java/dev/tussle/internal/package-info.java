/**
 * What our Paper and Minestom adapters share. <b>It is not part of the API, and may change in any version.</b>
 *
 * <p>An adapter implements {@link dev.tussle.internal.Game}, {@link dev.tussle.internal.Actions} and
 * {@link dev.tussle.internal.Screens}, starts a {@link dev.tussle.internal.Host}, and passes its game's events to the
 * {@link dev.tussle.internal.Arena} of their world. Throughout, {@code W} is the game's type for a world and {@code E}
 * its type for an entity. This package needs Adventure and SLF4J, which the rest of the binding does not.
 */
@NullMarked
package dev.tussle.internal;

import org.jspecify.annotations.NullMarked;
