package dev.tussle.paper;

import java.util.HashMap;
import java.util.Map;
import org.bukkit.NamespacedKey;
import org.bukkit.persistence.PersistentDataHolder;
import org.bukkit.persistence.PersistentDataType;
import org.jspecify.annotations.Nullable;

/** Our entries in the persistent data of a mob or a chunk, which the game saves in one write with the rest of it. */
final class SavedData {
    private static final String NAMESPACE = "tussle";

    private SavedData() {}

    static NamespacedKey key(String name) {
        return new NamespacedKey(NAMESPACE, name);
    }

    /** Null too if a command or another plugin has put something of another type there. */
    static <T> @Nullable T get(PersistentDataHolder holder, NamespacedKey key, PersistentDataType<?, T> type) {
        var data = holder.getPersistentDataContainer();
        return data.has(key, type) ? data.get(key, type) : null;
    }

    /** The entries whose names start so, by the rest of their names. */
    static <T> Map<String, T> all(PersistentDataHolder holder, String prefix, PersistentDataType<?, T> type) {
        var data = holder.getPersistentDataContainer();
        if (data.isEmpty()) {
            return Map.of();
        }
        Map<String, T> entries = new HashMap<>();
        for (NamespacedKey key : data.getKeys()) {
            if (key.getNamespace().equals(NAMESPACE) && key.getKey().startsWith(prefix) && data.has(key, type)) {
                entries.put(key.getKey().substring(prefix.length()), data.get(key, type));
            }
        }
        return entries;
    }
}
