package dev.tussle;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * An open map: its modules, state, clock and timers.
 *
 * <p>Any thread may use it. Calls on one map take turns, and different maps run in parallel. Every method throws
 * {@link TussleException} if it fails.
 */
public final class TussleMap implements AutoCloseable {
    private final long handle;
    private final EventBuffer buffer;

    TussleMap(long handle) {
        this.handle = handle;
        this.buffer = new EventBuffer(handle);
    }

    /** Runs the modules on an event. If one misbehaves, its work is undone and the outcome has a fault. */
    public Outcome handle(Event event) {
        Outcome outcome = buffer.send(event);
        return outcome != null ? outcome : Json.outcome(handleJson(event.toJson()));
    }

    /** As {@link #handle}, with the JSON of {@code tussle pipe} both ways. */
    public String handleJson(String event) {
        try (Arena arena = Arena.ofConfined()) {
            var json = arena.allocateFrom(JAVA_BYTE, event.getBytes(StandardCharsets.UTF_8));
            return Native.call("tussle_map_handle_json", handle, json, json.byteSize())
                    .text();
        }
    }

    /** Whether any module, or the engine itself, wants events of this sort. It is false once the map is closed. */
    public boolean wants(EventKind kind) {
        return buffer.wants(kind);
    }

    /**
     * As {@link #wants}, for one event, whose entities need only their ids, kinds and tags.
     *
     * @return nothing if the event is not wanted, else how far around the subject to list entities in
     *     {@link Event#nearby}, which is 0 for none
     */
    public OptionalDouble interest(EventKind kind, @Nullable Entity subject, @Nullable Entity attacker) {
        return buffer.interest(Event.about(kind, subject).by(attacker));
    }

    /** The map's modules, commands and warnings. Ask again after a reload. */
    public Description describe() {
        return Json.GSON.fromJson(Native.call("tussle_map_describe", handle).text(), Description.class);
    }

    /** What each module has cost. */
    public JsonObject stats() {
        return JsonParser.parseString(Native.call("tussle_map_stats", handle).text())
                .getAsJsonObject();
    }

    /**
     * Starts to reload on another thread. The old modules run until the new ones are ready, and go on running if those
     * do not load. A later event swaps them in.
     */
    public void reload() {
        Native.run("tussle_map_reload", handle);
    }

    /** As {@link #reload()}, from these files. */
    public void reloadFrom(Map<String, byte[]> files) {
        try (Arena arena = Arena.ofConfined()) {
            Native.call("tussle_map_reload_from", handle, Native.files(files, arena), (long) files.size());
        }
    }

    /** Whether new modules have been swapped in since the last call. If a reload has failed, this throws, once. */
    public boolean takeReloadResult() {
        return Native.call("tussle_map_take_reload_result", handle).status() != Native.NOTHING;
    }

    /** Waits for the reload under way and swaps it in. This is for tools, and not for a game thread. */
    public void waitForReload() {
        Native.call("tussle_map_wait_for_reload", handle);
    }

    /** Starts to record events in a file, for {@code tussle replay}. */
    public void record(Path file) {
        Native.call("tussle_map_record", handle, file);
    }

    public void stopRecording() {
        Native.call("tussle_map_stop_recording", handle);
    }

    /** Waits until the map's state is on disk. Call it when the world is saved. */
    public void flush() {
        Native.call("tussle_map_flush", handle);
    }

    /** One entity's values and timers as JSON, to carry to another map or server. */
    public String exportEntity(EntityId id) {
        return Native.call("tussle_map_export_entity", handle, Json.writeId(id).getAsString())
                .text();
    }

    /** Takes in what {@link #exportEntity} gave. */
    public void importEntity(String json) {
        Native.call("tussle_map_import_entity", handle, json);
    }

    /**
     * Frees the state of the mobs, and of the players who are away, that no event has been about for this many ticks.
     * Gives the outcome of their removal.
     */
    public Outcome prune(long ticks) {
        return Json.outcome(Native.call("tussle_map_prune", handle, ticks).text());
    }

    /** Saves the state and closes the map, even if saving fails. A call under way on another thread ends first. */
    @Override
    public void close() {
        Native.close(() -> Native.call("tussle_map_close", handle));
    }

    /** Whether both stand for the same open map, as they do for worlds that share one. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TussleMap map && map.handle == handle;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(handle);
    }
}
