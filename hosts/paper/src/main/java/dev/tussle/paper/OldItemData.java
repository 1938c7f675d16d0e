package dev.tussle.paper;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Rewrites an item's components for 1.21.4, which would refuse a name or a hidden tooltip in the form that modules write.
 * The game upgrades old data, but never the other way. What is in the old form already stays as it is.
 */
final class OldItemData {
    /** The two ways in which 1.21.4 writes a text into a string. */
    private static final Pattern WRITTEN_TEXT = Pattern.compile("\\{\".*}|\"(?:[^\"\\\\]|\\\\.)*+\"", Pattern.DOTALL);

    /** These could be hidden only in a longer form, which has the value under this field. */
    private static final Map<String, String> VALUE_FIELDS = Map.of(
            "minecraft:enchantments", "levels",
            "minecraft:stored_enchantments", "levels",
            "minecraft:attribute_modifiers", "modifiers",
            "minecraft:dyed_color", "rgb");

    private static final Set<String> HIDDEN_IN_PLACE = Set.of("minecraft:unbreakable", "minecraft:trim");

    private OldItemData() {}

    static JsonObject of(JsonObject components) {
        JsonObject old = new JsonObject();
        components.deepCopy().asMap().forEach((name, value) -> old.add(id(name), value));
        old.asMap().replaceAll((id, value) -> switch (id) {
            case "minecraft:custom_name", "minecraft:item_name" -> text(value);
            case "minecraft:lore" -> value instanceof JsonArray lines ? texts(lines) : value;
            default -> value;
        });
        if (old.remove("minecraft:tooltip_display") instanceof JsonObject display) {
            if (new JsonPrimitive(true).equals(display.get("hide_tooltip"))) {
                old.add("minecraft:hide_tooltip", new JsonObject());
            }
            if (display.get("hidden_components") instanceof JsonArray hidden) {
                hidden.forEach(name -> hide(old, id(name.getAsString())));
            }
        }
        return old;
    }

    private static String id(String name) {
        return name.contains(":") || name.startsWith("!") ? name : "minecraft:" + name;
    }

    private static JsonElement text(JsonElement text) {
        boolean isWritten = text.isJsonPrimitive()
                && WRITTEN_TEXT.matcher(text.getAsString()).matches();
        return isWritten ? text : new JsonPrimitive(text.toString());
    }

    private static JsonArray texts(JsonArray lines) {
        lines.asList().replaceAll(OldItemData::text);
        return lines;
    }

    private static void hide(JsonObject components, String id) {
        String field = VALUE_FIELDS.get(id);
        JsonElement value = components.get(id);
        if (field != null && value != null && !(value instanceof JsonObject given && given.has(field))) {
            JsonObject longer = new JsonObject();
            longer.add(field, value);
            components.add(id, longer);
        }
        if (field == null && !HIDDEN_IN_PLACE.contains(id)) {
            // One switch hid all the rest, such as a potion's effects.
            components.add("minecraft:hide_additional_tooltip", new JsonObject());
        } else if (components.get(id) instanceof JsonObject component) {
            component.addProperty("show_in_tooltip", false);
        }
    }
}
