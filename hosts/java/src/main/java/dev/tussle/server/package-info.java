/**
 * What every Minecraft server adapter needs, with no type of any one server in it.
 *
 * <p>An adapter implements {@link dev.tussle.server.Game}, {@link dev.tussle.server.Actions} and
 * {@link dev.tussle.server.Screens}, starts a {@link dev.tussle.server.Host}, and passes its game's events to the
 * {@link dev.tussle.server.Arena} of their world. Throughout, {@code W} is the game's type for a world and {@code E}
 * its type for an entity. This package needs Adventure and SLF4J, which the rest of the binding does not.
 */
@NullMarked
package dev.tussle.server;

import org.jspecify.annotations.NullMarked;
