package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import org.junit.jupiter.api.Test;

/** Items' components as 1.21.4 takes them. */
class OldItemDataTest {
    @Test
    void textsAreWrittenIntoStrings() {
        assertBecomes("""
                {custom_name: {text: 'Key'}, 'minecraft:item_name': '"A" or "B"', lore: ['[1]', {text: 'b'}], damage: 3}
                """, """
                {'minecraft:custom_name': '{"text":"Key"}', 'minecraft:item_name': '"\\\\"A\\\\" or \\\\"B\\\\""',
                 'minecraft:lore': ['"[1]"', '{"text":"b"}'], 'minecraft:damage': 3}
                """);
    }

    @Test
    void eachComponentHidesItself() {
        assertBecomes("""
                {enchantments: {sharpness: 2}, unbreakable: {}, attribute_modifiers: [], dyed_color: 255,
                 tooltip_display: {hidden_components: ['minecraft:enchantments', unbreakable, attribute_modifiers, trim]}}
                """, """
                {'minecraft:enchantments': {levels: {sharpness: 2}, show_in_tooltip: false},
                 'minecraft:unbreakable': {show_in_tooltip: false},
                 'minecraft:attribute_modifiers': {modifiers: [], show_in_tooltip: false}, 'minecraft:dyed_color': 255}
                """);
        assertBecomes(
                "{tooltip_display: {hide_tooltip: true, hidden_components: [potion_contents]}, '!food': {}}",
                "{'minecraft:hide_tooltip': {}, 'minecraft:hide_additional_tooltip': {}, '!food': {}}");
    }

    /** An item that the game wrote may come back from a module, so the old form must stay as it is. */
    private static void assertBecomes(String given, String old) {
        assertEquals(json(old), OldItemData.of(json(given)));
        assertEquals(json(old), OldItemData.of(json(old)));
    }

    private static JsonObject json(String text) {
        return JsonParser.parseString(text).getAsJsonObject();
    }
}
