package dev.tussle;

import static dev.tussle.Fixtures.ALEX;
import static dev.tussle.Fixtures.DOLPHINS;
import static dev.tussle.Fixtures.ENGINE;
import static dev.tussle.Fixtures.FLIPPER;
import static dev.tussle.Fixtures.bite;
import static dev.tussle.Fixtures.mapFile;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tussle.TussleException.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TussleMapTest {
    @ParameterizedTest
    @CsvSource({"peaceful, 0", "easy, 4", "normal, 6", "hard, 9"})
    void dolphinsBiteByDifficulty(String difficulty, double amount) {
        try (TussleMap map = ENGINE.open(DOLPHINS)) {
            assertEquals(List.of(false, amount, Stage.BASE), verdict(map.handle(bite().on(difficulty))));
        }
    }

    @Test
    void aDolphinSpawnsWithFortyHealthAndItsDeathIsAnnounced() {
        try (TussleMap map = ENGINE.open(DOLPHINS)) {
            var spawned = map.handle(Event.about(EventKind.SPAWN, FLIPPER)).effects();
            assertEquals(new Effect.SetAttribute(FLIPPER.id(), "max_health", 40), spawned.get(0));
            assertEquals(40, ((Effect.SetHealth) spawned.get(1)).health());

            Item weapon = Item.of("minecraft:trident").named("Ægir's \0<red>🔱");
            var died = map.handle(
                    Event.death(FLIPPER, "minecraft:trident").by(ALEX).using(weapon));
            assertEquals(
                    "Flipper was killed by Alex using Ægir's <red>🔱 at 2.13, 62.00, -7.50",
                    ((Effect.Message) died.effects().getFirst()).text().plain().replace("\0", ""));
        }
    }

    /** An adapter keeps the game's own stack for each drop that comes back equal, since an event may hold only part. */
    @Test
    void aDropThatIsKeptComesBackEqual() {
        JsonObject tool = JsonParser.parseString("{\"speed\": 0.1}").getAsJsonObject();
        List<Item> drops = List.of(
                Item.of("a:box").named("Loot"),
                Item.of("a:tool").withComponents(tool).withDamageable(true));
        try (TussleMap map = Fixtures.open("""
                (module
                  (import "tussle:rules/setup@1.0.0" "subscribe" (func $subscribe (param i32 i32 i32 i32 i32 f64)))
                  (import "tussle:rules/items@1.0.0" "make" (func $make (param i32 i32 i32 i32 i32 i32 i32 i32 i32) (result i32)))
                  (import "tussle:rules/verdict@1.0.0" "add-drop" (func $add-drop (param i32)))
                  (memory (export "memory") 1)
                  (data (i32.const 0) "death")
                  (func (export "start")
                    (call $subscribe (i32.const 0) (i32.const 5) (i32.const 0) (i32.const 0) (i32.const 0) (f64.const 0)))
                  (func (export "on-death") (param i32 f64)
                    (call $add-drop (call $make (i32.const 0) (i32.const 5) (i32.const 1)
                      (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0)))))
                """, MapOptions.DEFAULT)) {
            assertEquals(
                    List.of(drops.get(0), drops.get(1), Item.of("death")),
                    map.handle(Event.death(ALEX, "a:fall").drops(drops, 0)).drops());
        }
    }

    @Test
    void aVerdictCanCancelOrBeFinal() {
        try (TussleMap cancels = Fixtures.onHurt("(call $cancel)");
                TussleMap sets = Fixtures.onHurt("(call $set-amount (f64.const 2.5) (i32.const 1))")) {
            assertTrue(cancels.handle(bite()).cancelled());
            assertEquals(List.of(false, 2.5, Stage.FINAL), verdict(sets.handle(bite())));
        }
    }

    @Test
    void aMapSaysWhichEventsItWants() {
        try (TussleMap map = ENGINE.open(DOLPHINS)) {
            assertTrue(map.wants(EventKind.HURT));
            assertFalse(map.wants(EventKind.HEAL));
            assertEquals(OptionalDouble.of(0), map.interest(EventKind.HURT, ALEX, FLIPPER));
            assertEquals(OptionalDouble.empty(), map.interest(EventKind.HURT, ALEX, ALEX));
        }
    }

    @Test
    void anExplainedEventHasATraceAndCallsAreCounted() {
        try (TussleMap map = ENGINE.open(DOLPHINS)) {
            assertEquals(
                    "dolphin", map.handle(bite().explained()).trace().getFirst().module());
            assertTrue(map.stats().toString().contains("dolphin"));
        }
    }

    @Test
    void aReloadSwapsTheRulesAndABadOneKeepsThem() {
        String toml = "[[rules]]\nmodule = 'dolphin'\nconfig.damage.normal = ";
        try (TussleMap map = ENGINE.open(mapFile(toml + 1), MapOptions.DEFAULT)) {
            assertFalse(map.takeReloadResult());
            map.reloadFrom(mapFile(toml + 2));
            map.waitForReload();
            assertEquals(2, map.handle(bite()).amount());

            map.reloadFrom(mapFile(toml + "'many'"));
            assertFails(Kind.BAD_MAP, "map.toml:3", map::waitForReload);
            assertEquals(2, map.handle(bite()).amount());
        }
    }

    @Test
    void theClockSurvivesClosing(@TempDir Path folder) {
        MapOptions options = MapOptions.DEFAULT.state(folder.resolve("état.db")).seed(-1);
        try (TussleMap map = ENGINE.open(DOLPHINS, options)) {
            map.handle(Event.tick(1));
            map.flush();
            map.handle(Event.tick(41));
        }
        try (TussleMap map = ENGINE.open(DOLPHINS, options)) {
            assertEquals(List.of("dolphin"), map.describe().modules());
            assertEquals(42, map.describe().now());
        }
    }

    @Test
    void badInputIsRefusedByNameAndTheMapGoesOn() {
        try (TussleMap map = ENGINE.open(DOLPHINS)) {
            assertFails(Kind.BAD_EVENT, "amount", () -> map.handle(bite().amount(-1)));
            assertFails(Kind.BAD_EVENT, "attacker", () -> map.handle(bite().by(FLIPPER.withHealth(Double.NaN))));
            assertFails(Kind.BAD_EVENT, "finite", () -> map.handle(Event.command(ALEX.withHealth(1 / 0.0), "a", "")));
            assertFails(Kind.BAD_EVENT, "victim", () -> map.handle(Event.about(EventKind.HURT, null)));
            assertFails(Kind.BAD_EVENT, "JSON", () -> map.handleJson("{"));
            assertFails(Kind.BAD_ARGUMENT, "NUL", () -> map.importEntity("\0"));
            assertEquals(6, map.handle(bite()).amount());
        }
        assertFails(
                Kind.BAD_MAP,
                "dolphin",
                () -> ENGINE.open(mapFile("[[rules]]\nmodule = 'dolfin'"), MapOptions.DEFAULT));
        assertFails(Kind.BAD_MAP, "nowhere", () -> ENGINE.open(Path.of("nowhere")));
        assertFails(Kind.BAD_ARGUMENT, "fule", () -> Engine.start(null, Map.of("fule", 1L)));
    }

    @Test
    void whatIsClosedSaysSoAndClosesAgainQuietly() {
        Engine engine = Engine.start();
        TussleMap map = engine.open(mapFile(""), MapOptions.DEFAULT);
        engine.close();
        assertEquals(3, map.handle(bite()).amount());
        map.close();
        map.close();
        engine.close();
        assertFails(Kind.CLOSED, "map", () -> map.handle(bite()));
        assertFails(Kind.CLOSED, "engine", () -> engine.open(DOLPHINS));
        assertFalse(map.wants(EventKind.TICK));
    }

    @ParameterizedTest
    @CsvSource({
        "Linux, amd64, linux-x86_64",
        "Linux, aarch64, linux-aarch64",
        "Windows Server 2022, amd64, windows-x86_64",
        "Mac OS X, aarch64, macos-aarch64",
        "Mac OS X, x86_64, macos-x86_64"
    })
    void eachPlatformHasItsFolder(String os, String processor, String folder) {
        assertEquals(folder, NativeLibrary.platform(os, processor, false));
        assertEquals(folder + "-musl", NativeLibrary.platform(os, processor, true));
    }

    private static List<?> verdict(Outcome outcome) {
        return List.of(outcome.cancelled(), outcome.amount(), outcome.stage());
    }

    private static void assertFails(Kind kind, String words, Executable call) {
        TussleException failure = assertThrows(TussleException.class, call);
        assertEquals(kind, failure.kind(), failure.getMessage());
        assertTrue(failure.getMessage().contains(words), failure.getMessage());
    }
}
