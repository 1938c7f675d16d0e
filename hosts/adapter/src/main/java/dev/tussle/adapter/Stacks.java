package dev.tussle.adapter;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tussle.Item;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Items to and from Minecraft's JSON for a stack: {@code id}, {@code count} and {@code components}. */
public final class Stacks {
    /** The key in an item's {@code minecraft:custom_data} whose string is among its tags. Rules know named items by it. */
    public static final String TAG = "tussle:tag";

    // The engine refuses an event that is too large or too deep. Without these limits, a player could escape the
    // rules by holding a box of books, or bundles within bundles.
    private static final int MAX_COMPONENT_CHARS = 6000;
    private static final int MAX_COMPONENT_DEPTH = 24;
    private static final int MAX_TAG_CHARS = 256;

    private static final int MAX_COUNT = 99;

    private Stacks() {}

    /**
     * An item for an event. Components that are too large or too deep are left out. If an outcome gives it back, the
     * two are equal.
     */
    public static Item toItem(
            String id, int count, @Nullable String name, @Nullable JsonObject components, boolean damageable) {
        Item item = Item.of(id).withCount(count).named(name).withDamageable(damageable);
        return components == null ? item : item.withComponents(trimmed(components));
    }

    /** Adds the string that the item has under {@link #TAG}, if any. Do that however little detail is asked for. */
    public static Item withTag(Item item, @Nullable String tag) {
        return tag == null || tag.isEmpty() || tag.length() > MAX_TAG_CHARS
                ? item
                : item.withTags(
                        Stream.concat(item.tags().stream(), Stream.of(tag)).toList());
    }

    /** Whether an item is what {@code take_item} wants: an id, or {@code #} and the string under its {@link #TAG}. */
    public static boolean isWanted(String wanted, String itemId, Supplier<@Nullable String> tag) {
        return wanted.startsWith("#")
                ? wanted.substring(1).equals(tag.get())
                : itemId.equals(wanted.contains(":") ? wanted : "minecraft:" + wanted);
    }

    /** The stack for an item that a module made. It holds at most 99, which is all that the game can store. */
    public static JsonObject toStack(Item item) {
        JsonObject components =
                item.components() == null ? new JsonObject() : item.components().deepCopy();
        if (item.name() != null && !components.has("minecraft:custom_name") && !components.has("custom_name")) {
            JsonObject name = new JsonObject();
            name.addProperty("text", item.name());
            components.add("minecraft:custom_name", name);
        }
        JsonObject stack = new JsonObject();
        stack.addProperty("id", item.id());
        stack.addProperty("count", Math.clamp(item.count(), 1, MAX_COUNT));
        stack.add("components", components);
        return stack;
    }

    private static JsonObject trimmed(JsonObject components) {
        JsonObject kept = new JsonObject();
        int room = MAX_COMPONENT_CHARS;
        for (var component : components.entrySet()) {
            String json = written(component.getValue(), room);
            if (json != null) {
                room -= json.length();
                // The game's floats do not equal themselves once they have been written and read, and these do.
                kept.add(component.getKey(), JsonParser.parseString(json));
            }
        }
        return kept;
    }

    /** Whether JSON that holds an item's data is small and shallow enough for an event. */
    static boolean fits(JsonElement json) {
        return written(json, MAX_COMPONENT_CHARS) != null;
    }

    private static @Nullable String written(JsonElement json, int room) {
        String text = isWithin(json, MAX_COMPONENT_DEPTH) ? json.toString() : null;
        return text != null && text.length() <= room ? text : null;
    }

    private static boolean isWithin(JsonElement json, int depth) {
        Collection<JsonElement> children = json.isJsonObject()
                ? json.getAsJsonObject().asMap().values()
                : json.isJsonArray() ? json.getAsJsonArray().asList() : List.of();
        return depth > 0 && children.stream().allMatch(child -> isWithin(child, depth - 1));
    }
}
