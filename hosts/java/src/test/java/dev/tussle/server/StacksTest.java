package dev.tussle.server;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tussle.Item;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StacksTest {
    @Test
    void hugeAndDeepComponentsAreLeftOutOfEvents() {
        JsonObject components = new JsonObject();
        components.addProperty("book", "x".repeat(1 << 20));
        components.add("bundle", JsonParser.parseString("[".repeat(70) + "]".repeat(70)));
        components.addProperty("damage", 3);
        assertEquals(
                Set.of("damage"),
                Stacks.toItem("box", 1, null, components, false).components().keySet());
    }

    @Test
    void aNameStaysText() {
        assertEquals(
                JsonParser.parseString("{id: stick, count: 99, components: {'minecraft:custom_name': {text: '{a}'}}}"),
                Stacks.toStack(Item.of("stick").named("{a}").withCount(500)));
    }
}
