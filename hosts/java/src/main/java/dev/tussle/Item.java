package dev.tussle;

import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An item stack. Start with {@link #of}; each change gives another item. */
public final class Item {
    private final String id;
    private @Nullable String name;
    private int count = 1;
    private @Nullable JsonObject components;
    private @Nullable String nbt;
    private int metadata;
    private boolean damageable;
    private List<String> tags = List.of();

    /** Gson starts from this, so that what the engine leaves out has its default. */
    @SuppressWarnings("unused")
    private Item() {
        this("");
    }

    private Item(String id) {
        this.id = Objects.requireNonNull(id, "id");
    }

    /** One plain item. */
    public static Item of(String id) {
        return new Item(id);
    }

    public String id() {
        return id;
    }

    /** The name that it was given, as plain text. */
    public @Nullable String name() {
        return name;
    }

    public Item named(@Nullable String name) {
        if (Objects.equals(name, this.name)) {
            return this;
        }
        Item item = copy();
        item.name = name;
        return item;
    }

    public int count() {
        return count;
    }

    public Item withCount(int count) {
        if (count == this.count) {
            return this;
        }
        Item item = copy();
        item.count = count;
        return item;
    }

    /** Its data in the game's own form, which the engine passes on untouched. Null if it has none. */
    public @Nullable JsonObject components() {
        return components;
    }

    public Item withComponents(@Nullable JsonObject components) {
        Item item = copy();
        item.components = components == null || components.isEmpty() ? null : components;
        return item;
    }

    /** Its data as SNBT, for Minecraft before 1.20.5. */
    public @Nullable String nbt() {
        return nbt;
    }

    public Item withNbt(@Nullable String nbt) {
        Item item = copy();
        item.nbt = nbt;
        return item;
    }

    /** The variant or wear number that some games give items. */
    public int metadata() {
        return metadata;
    }

    public Item withMetadata(int metadata) {
        Item item = copy();
        item.metadata = metadata;
        return item;
    }

    /** Whether it wears out. */
    public boolean damageable() {
        return damageable;
    }

    public Item withDamageable(boolean damageable) {
        Item item = copy();
        item.damageable = damageable;
        return item;
    }

    /** The item tags that it is in. */
    public List<String> tags() {
        return tags;
    }

    public Item withTags(Collection<String> tags) {
        Item item = copy();
        item.tags = List.copyOf(tags);
        return item;
    }

    /** Whether this is how games write an empty hand or slot. */
    public boolean isEmpty() {
        return count <= 0 || id.isEmpty() || id.equals("air") || id.equals("minecraft:air");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Item item && fields().equals(item.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return Json.GSON.toJson(this);
    }

    private List<?> fields() {
        return Arrays.asList(id, name, count, components, nbt, metadata, damageable, tags);
    }

    private Item copy() {
        Item item = new Item(id);
        item.name = name;
        item.count = count;
        item.components = components;
        item.nbt = nbt;
        item.metadata = metadata;
        item.damageable = damageable;
        item.tags = tags;
        return item;
    }
}
