import com.google.gson.JsonParser;
import dev.tussle.Effect;
import dev.tussle.Engine;
import dev.tussle.Entity;
import dev.tussle.EntityId;
import dev.tussle.Event;
import dev.tussle.EventKind;
import dev.tussle.Item;
import dev.tussle.MapOptions;
import dev.tussle.Outcome;
import dev.tussle.Stage;
import dev.tussle.Text;
import dev.tussle.TextForm;
import dev.tussle.TussleException;
import dev.tussle.TussleMap;
import dev.tussle.Vector;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.UUID;

/**
 * A program written against the first released Java API. Never change it, nor fight.jar, which is this file as it was
 * compiled then. The source checks that such a program still compiles, and the jar that it still links.
 */
public final class Fight {
    private static final Entity ALEX = Entity.builder(EntityId.of(new UUID(1, 2)), "minecraft:player")
            .player("Alex")
            .health(20, 20)
            .with("armor", 15)
            .equip("offhand", Item.of("minecraft:shield"))
            .build();
    private static final Entity FLIPPER = Entity.builder(EntityId.of(2), "minecraft:dolphin")
            .named("Flipper")
            .at(new Vector(1, 62, -3))
            .relate("target", ALEX)
            .build();

    private Fight() {}

    public static void main(String[] arguments) {
        MapOptions options = MapOptions.DEFAULT.seed(1).text(TextForm.PLAIN).grantClicks(false);
        try (Engine engine = Engine.start();
                TussleMap map = engine.open(files(""), options)) {
            expect(List.of("dolphin"), map.describe().modules());
            bite(map);
            liveAndDie(map);

            map.reloadFrom(files("config.damage.hard = 12"));
            map.waitForReload();
            expect(12.0, map.handle(bite("hard")).amount());
        }
    }

    private static void bite(TussleMap map) {
        expect(true, map.wants(EventKind.HURT));
        expect(OptionalDouble.of(0), map.interest(EventKind.HURT, ALEX, FLIPPER));
        Outcome outcome = map.handle(bite("hard"));
        expect(List.of(false, 9.0, Stage.BASE), List.of(outcome.cancelled(), outcome.amount(), outcome.stage()));
        expect(List.of(), outcome.faults());

        var json = JsonParser.parseString(map.handleJson(bite("easy").toJson()));
        expect(4.0, json.getAsJsonObject().get("amount").getAsDouble());
        try {
            expect("a refusal", map.handle(bite("hard").amount(-1)));
        } catch (TussleException refusal) {
            expect(TussleException.Kind.BAD_EVENT, refusal.kind());
        }
    }

    private static void liveAndDie(TussleMap map) {
        List<Effect> spawned = map.handle(Event.about(EventKind.SPAWN, FLIPPER)).effects();
        expect(new Effect.SetAttribute(FLIPPER.id(), "max_health", 40), spawned.getFirst());
        expect(List.of("max_health 40.0", "health 40.0"), spawned.stream().map(Fight::show).toList());

        // A death with drops goes to the engine as JSON, and one without as structs.
        for (List<Item> drops : List.of(List.<Item>of(), List.of(Item.of("minecraft:cod").withCount(2)))) {
            Event death = Event.death(FLIPPER, "minecraft:trident")
                    .by(ALEX)
                    .using(Item.of("minecraft:trident").named("Fork"))
                    .drops(drops, 0);
            expect(
                    List.of("chat: Flipper was killed by Alex using Fork at 1.00, 62.00, -3.00"),
                    map.handle(death).effects().stream().map(Fight::show).toList());
        }
    }

    private static String show(Effect effect) {
        return switch (effect) {
            case Effect.Message(var _, String channel, Text(String plain, var _)) -> channel + ": " + plain;
            case Effect.SetAttribute(var _, String attribute, double value) -> attribute + " " + value;
            case Effect.SetHealth change -> "health " + change.health();
            default -> effect.jsonName();
        };
    }

    private static Event bite(String difficulty) {
        return Event.hurt(ALEX, "minecraft:mob_attack", 4.5).by(FLIPPER).on(difficulty);
    }

    private static Map<String, byte[]> files(String config) {
        return Map.of("map.toml", ("[[rules]]\nmodule = 'dolphin'\n" + config).getBytes(StandardCharsets.UTF_8));
    }

    private static void expect(Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new AssertionError("expected " + expected + ", got " + actual);
        }
    }
}
