package dev.tussle;

import static dev.tussle.Fixtures.ALEX;
import static dev.tussle.Fixtures.FLIPPER;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.ComponentIteratorType;
import net.kyori.adventure.text.TextComponent;
import net.kyori.adventure.text.TranslatableComponent;
import net.kyori.adventure.text.event.ClickEvent;
import net.kyori.adventure.text.event.HoverEvent;
import net.kyori.adventure.text.format.NamedTextColor;
import net.kyori.adventure.text.format.Style;
import net.kyori.adventure.text.format.TextColor;
import net.kyori.adventure.text.format.TextDecoration;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import net.kyori.adventure.text.serializer.json.JSONOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.FieldSource;

/** Adventure reads our text of each era as we meant it, and writes it for that era with the same keys. */
class AdventureTest {
    private static final UUID PIG = UUID.fromString("00000001-0002-0003-0004-000000000005");
    private static final String TEMPLATE = "<red>red</><#123456>hex</><b>bold</><font 'minecraft:alt'>font</>"
            + "<insert typed>insert</><url 'https://example.com/'>url</><cmd '/help'>suggest</><page 3>page</>"
            + "<copy copied>copy</><hover '<green>tip'>tip</><hover entity 'minecraft:pig' " + PIG + " Babe>pig</>"
            + "<lang_fallback a.key 'was %s' arg>${weapon}${name}";

    /** The numbers are the data versions of Minecraft 1.16, 1.20.5 and 1.21.5. */
    static final List<Arguments> ERAS = List.of(
            Arguments.of(TextForm.JSON_1_16, 2566),
            Arguments.of(TextForm.JSON_1_20_5, 3837),
            Arguments.of(TextForm.JSON, 4325));

    @ParameterizedTest
    @FieldSource("ERAS")
    void adventureAgrees(TextForm form, int dataVersion) {
        JsonElement ours = announce(form).rendered();
        var era = GsonComponentSerializer.builder()
                .options(JSONOptions.byDataVersion().at(dataVersion))
                .build();
        Component text = era.deserializeFromTree(ours);

        assertEquals(NamedTextColor.RED, style(text, "red").color());
        assertEquals(TextColor.color(0x123456), style(text, "hex").color());
        assertTrue(style(text, "bold").hasDecoration(TextDecoration.BOLD));
        assertEquals(Key.key("alt"), style(text, "font").font());
        assertEquals("typed", style(text, "insert").insertion());
        assertEquals(
                ClickEvent.openUrl("https://example.com/"), style(text, "url").clickEvent());
        assertEquals(ClickEvent.suggestCommand("/help"), style(text, "suggest").clickEvent());
        if (form.equals(
                TextForm.JSON)) { // Adventure 5 drops a page that is given as `value`, as the older eras give it.
            assertEquals(ClickEvent.changePage(3), style(text, "page").clickEvent());
        }
        assertEquals(ClickEvent.copyToClipboard("copied"), style(text, "copy").clickEvent());
        assertEquals(
                Component.text("tip", NamedTextColor.GREEN),
                ((Component) style(text, "tip").hoverEvent().value()).compact());
        var pig = (HoverEvent.ShowEntity) style(text, "pig").hoverEvent().value();
        assertEquals(List.of(Key.key("pig"), PIG), List.of(pig.type(), pig.id()));
        assertEquals(Style.empty(), style(text, "<red>Flipper"));

        var item = (HoverEvent.ShowItem) style(text, "Fork").hoverEvent().value();
        assertEquals(List.of(Key.key("trident"), 2), List.of(item.item(), item.count()));
        assertEquals(!form.equals(TextForm.JSON_1_16), item.dataComponents().containsKey(Key.key("damage")));

        for (Component part : text.iterable(ComponentIteratorType.DEPTH_FIRST)) {
            if (part instanceof TranslatableComponent translation) {
                assertEquals(List.of("a.key", "was %s"), List.of(translation.key(), translation.fallback()));
            }
        }
        assertEquals(paths(era.serializeToTree(text)), paths(ours));
    }

    private static Text announce(TextForm form) {
        var files =
                Fixtures.mapFile("[[rules]]\nmodule = 'dolphin'\nconfig.messages.killed_with = \"" + TEMPLATE + '"');
        JsonObject data = JsonParser.parseString("{\"minecraft:damage\":7}").getAsJsonObject();
        Item weapon = Item.of("minecraft:trident")
                .named("Fork")
                .withCount(2)
                .withComponents(data)
                .withNbt("{Damage:7}");
        Entity victim = Entity.builder(FLIPPER.id(), FLIPPER.kind())
                .named("<red>Flipper")
                .build();
        try (TussleMap map = Fixtures.ENGINE.open(files, MapOptions.DEFAULT.text(form))) {
            Outcome outcome =
                    map.handle(Event.death(victim, "minecraft:trident").by(ALEX).using(weapon));
            return ((Effect.Message) outcome.effects().getFirst()).text();
        }
    }

    /** The style in which some words are shown, with all that they inherit, or null if they are not there. */
    private static Style style(Component text, String words) {
        if (text instanceof TextComponent literal && literal.content().equals(words)) {
            return text.style();
        }
        for (Component child : text.children()) {
            Style found = style(child, words);
            if (found != null) {
                return found.merge(text.style(), Style.Merge.Strategy.IF_ABSENT_ON_TARGET);
            }
        }
        return null;
    }

    /** Each key of a hover or click, with the key that holds it. Adventure reads every era's, so reading is not enough. */
    private static Set<String> paths(JsonElement json) {
        Set<String> paths = new TreeSet<>();
        if (json.isJsonArray()) {
            json.getAsJsonArray().forEach(member -> paths.addAll(paths(member)));
        } else if (json instanceof JsonObject object) {
            for (Map.Entry<String, JsonElement> field : object.entrySet()) {
                if (field.getKey().matches("(hover|click).*|contents")
                        && field.getValue() instanceof JsonObject inner) {
                    inner.keySet().forEach(key -> paths.add(field.getKey() + "." + key));
                }
                paths.addAll(paths(field.getValue()));
            }
        }
        return paths;
    }
}
