package dev.tussle;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An item stack.
 *
 * @param name the name that it was given, as plain text
 * @param components its data in the game's own form, which the engine passes on untouched
 * @param nbt its data as SNBT, for Minecraft before 1.20.5
 * @param metadata the variant or wear number that some games give items
 * @param tags the item tags that it is in
 */
public record Item(
        String id,
        @Nullable String name,
        int count,
        @Nullable JsonObject components,
        @Nullable String nbt,
        int metadata,
        boolean damageable,
        List<String> tags) {
    public Item {
        Objects.requireNonNull(id, "id");
        tags = tags == null ? List.of() : List.copyOf(tags);
    }

    /** One plain item. */
    public static Item of(String id) {
        return new Item(id, null, 1, null, null, 0, false, List.of());
    }

    public Item named(@Nullable String name) {
        return new Item(id, name, count, components, nbt, metadata, damageable, tags);
    }

    public Item withCount(int count) {
        return new Item(id, name, count, components, nbt, metadata, damageable, tags);
    }

    public Item withComponents(@Nullable JsonObject components) {
        return new Item(id, name, count, components, nbt, metadata, damageable, tags);
    }

    /** Whether this is how games write an empty hand or slot. */
    public boolean isEmpty() {
        return count <= 0 || id.isEmpty() || id.equals("air") || id.equals("minecraft:air");
    }
}
