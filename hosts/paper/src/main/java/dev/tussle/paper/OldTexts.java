package dev.tussle.paper;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tussle.Text;
import java.util.List;

/** Rewrites a text for the Adventure of 1.21.4, which drops clicks and hovers of the later form without a word. */
final class OldTexts {
    private OldTexts() {}

    static Text of(Text text) {
        JsonElement rendered = text.rendered().deepCopy();
        rewrite(rendered);
        return new Text(text.plain(), rendered);
    }

    private static void rewrite(JsonElement text) {
        if (text instanceof JsonArray parts) {
            parts.forEach(OldTexts::rewrite);
        } else if (text instanceof JsonObject part) {
            List.of("extra", "with").forEach(inner -> rewrite(part.get(inner)));
            if (part.remove("click_event") instanceof JsonObject click) {
                List.of("command", "url", "page").forEach(field -> rename(click, field, "value"));
                part.add("clickEvent", click);
            }
            if (part.remove("hover_event") instanceof JsonObject hover) {
                part.add("hoverEvent", oldHover(hover));
            }
        }
    }

    private static JsonObject oldHover(JsonObject hover) {
        JsonObject old = new JsonObject();
        old.add("action", hover.remove("action"));
        List.of("value", "name").forEach(inner -> rewrite(hover.get(inner)));
        if (hover.has("uuid")) {
            rename(hover, "id", "type");
            rename(hover, "uuid", "id");
        }
        old.add("contents", hover.has("value") ? hover.get("value") : hover);
        return old;
    }

    private static void rename(JsonObject object, String from, String to) {
        if (object.has(from)) {
            object.add(to, object.remove(from));
        }
    }
}
