package dev.tussle;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An engine, and the maps that a {@code tussle.toml} gives to a server's worlds. Any thread may use it, and every
 * method throws {@link TussleException} if it fails.
 */
public final class Worlds implements AutoCloseable {
    private final long handle;

    private Worlds(long handle) {
        this.handle = handle;
    }

    /**
     * Reads {@code tussle.toml} in a folder, after writing a default one if there is none.
     *
     * @param game what the game is like: its facts, effects and text form. The other options come from the file
     */
    public static Worlds open(Path folder, MapOptions game) {
        return new Worlds(Native.open("tussle_worlds_open", folder, game.toJson()));
    }

    /**
     * Says that a world is loaded, and gives its map if a pattern matches it. Do not close the map. Worlds that share
     * one get equal maps: tick it once.
     */
    public Optional<TussleMap> load(String world) {
        long map = Native.open("tussle_worlds_load", handle, world);
        return map == 0 ? Optional.empty() : Optional.of(new TussleMap(map));
    }

    /** Which map a loaded world has, if any. */
    public Optional<Binding> describe(String world) {
        String json = Native.call("tussle_worlds_describe", handle, world).text();
        return Optional.ofNullable(Json.GSON.fromJson(json, Binding.class));
    }

    /** Says that a world was unloaded. Its map is saved and closed if no other world has it. */
    public void unload(String world) {
        Native.call("tussle_worlds_unload", handle, world);
    }

    /**
     * Runs the operator's command, given what was typed after {@code /tussle}, and gives the reply as lines of plain
     * text. A reload tries again to open the maps that failed, so {@link #load} each world afterwards.
     */
    public String command(String arguments) {
        return Native.call("tussle_worlds_command", handle, arguments).text();
    }

    /** Waits until every map's state is on disk. */
    public void flush() {
        Native.call("tussle_worlds_flush", handle);
    }

    /** Saves and closes every map, even if saving fails. */
    @Override
    public void close() {
        Native.close(() -> Native.call("tussle_worlds_close", handle));
    }

    /** A world's map. */
    public static final class Binding {
        // Gson sets these.
        private String name = "";
        private @Nullable String state;
        private @Nullable Long pruneTicks;

        private Binding() {}

        public String name() {
            return name;
        }

        /** The path of its state file, or null for an instance, which keeps none. */
        public @Nullable Path state() {
            return state == null ? null : Path.of(state);
        }

        /** What to pass to {@link TussleMap#prune} now and then, or null if the map is never pruned. */
        public @Nullable Long pruneTicks() {
            return pruneTicks;
        }
    }
}
