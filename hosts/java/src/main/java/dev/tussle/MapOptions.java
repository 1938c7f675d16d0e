package dev.tussle;

import com.google.gson.JsonObject;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** How to open a map. Each method gives new options, so these can be shared. */
public final class MapOptions {
    /** State in memory only, seed 0, no facts, no grants, every effect, and text for the newest Minecraft. */
    public static final MapOptions DEFAULT = new MapOptions(new JsonObject());

    private final JsonObject json;

    private MapOptions(JsonObject json) {
        this.json = json;
    }

    /** Keeps the map's state in this SQLite file. */
    public MapOptions state(Path file) {
        return with("state", file.toString());
    }

    /** Starts the random stream of a map that has no stored state yet. */
    public MapOptions seed(long seed) {
        return with("seed", new BigInteger(Long.toUnsignedString(seed)));
    }

    /** What the host says of its game, by name, such as {@code damage_types} and {@code recipes}. */
    public MapOptions facts(JsonObject facts) {
        return with("facts", facts);
    }

    /** Lets modules run console commands, by their first words: {@code eco give}. {@code *} allows all. */
    public MapOptions grantCommands(Collection<String> commands) {
        return grant("commands", List.copyOf(commands));
    }

    /** Lets modules set these game rules. {@code *} allows all. */
    public MapOptions grantGameRules(Collection<String> rules) {
        return grant("game_rules", List.copyOf(rules));
    }

    /** Lets modules set these blocks for a time. {@code *} allows all. */
    public MapOptions grantBlocks(Collection<String> blocks) {
        return grant("blocks", List.copyOf(blocks));
    }

    /** Whether text may run a command as the player who clicks it. */
    public MapOptions grantClicks(boolean clicks) {
        return grant("clicks", clicks);
    }

    /** The {@linkplain Effect#names effects} that the host carries out. Loading warns if a module needs another. */
    public MapOptions effects(Collection<String> names) {
        return with("effects", List.copyOf(names));
    }

    /** The form of {@link Text#rendered}. */
    public MapOptions text(TextForm form) {
        return with("text", form.toString());
    }

    /** Whether to reload when a file that the map read changes. */
    public MapOptions watch(boolean watch) {
        return with("watch", watch);
    }

    /** Whether an event waits for a costly rebuild rather than skip the module. For tools, not for a game thread. */
    public MapOptions waitForRebuilds(boolean wait) {
        return with("wait_for_rebuilds", wait);
    }

    /** Saves each module's first fault in this folder, as a recording that reproduces it. */
    public MapOptions faultRecordings(Path folder) {
        return with("fault_recordings", folder.toString());
    }

    String toJson() {
        return json.toString();
    }

    private MapOptions grant(String key, Object value) {
        JsonObject grants = json.get("grants") instanceof JsonObject old ? old.deepCopy() : new JsonObject();
        grants.add(key, Json.GSON.toJsonTree(value));
        return with("grants", grants);
    }

    private MapOptions with(String key, Object value) {
        JsonObject changed = new JsonObject();
        changed.asMap().putAll(json.asMap());
        changed.add(key, Json.GSON.toJsonTree(value));
        return new MapOptions(changed);
    }
}
