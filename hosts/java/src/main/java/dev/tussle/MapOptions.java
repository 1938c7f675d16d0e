package dev.tussle;

import com.google.gson.JsonObject;
import com.google.gson.annotations.SerializedName;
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

    public MapOptions grants(Grants grants) {
        return with("grants", grants);
    }

    /** The {@linkplain Effect#names effects} that the host carries out. Loading warns if a module needs another. */
    public MapOptions effects(Collection<String> names) {
        return with("effects", List.copyOf(names));
    }

    /** The form of {@link Text#rendered}. */
    public MapOptions text(TextForm form) {
        return with("text", form);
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

    private MapOptions with(String key, Object value) {
        JsonObject changed = new JsonObject();
        changed.asMap().putAll(json.asMap());
        changed.add(key, Json.GSON.toJsonTree(value));
        return new MapOptions(changed);
    }

    /**
     * What modules may do beyond the rules of combat. In each list, {@code *} allows all.
     *
     * @param commands console commands, by their first words: {@code eco give}
     * @param clicks whether text may run a command as the player who clicks it
     */
    public record Grants(List<String> commands, List<String> gameRules, boolean clicks) {}

    /** The ways of writing a text for a client. */
    public enum TextForm {
        /** A JSON component for Minecraft 1.21.5 and later. */
        @SerializedName("json")
        JSON,
        /** A JSON component for Minecraft 1.20.5 to 1.21.4. */
        @SerializedName("json_1_20_5")
        JSON_1_20_5,
        /** A JSON component for Minecraft 1.16 to 1.20.4. */
        @SerializedName("json_1_16")
        JSON_1_16,
        /** Section-sign codes. */
        @SerializedName("legacy")
        LEGACY,
        /** Terminal escapes. */
        @SerializedName("ansi")
        ANSI,
        @SerializedName("plain")
        PLAIN
    }
}
