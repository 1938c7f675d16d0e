package dev.tussle;

import static dev.tussle.Fixtures.ALEX;
import static dev.tussle.Fixtures.FLIPPER;
import static dev.tussle.Fixtures.bite;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Questions, options and a projectile's tasks cross to the library and back. */
class WorldsTest {
    private static final Vector PLACE = new Vector(1, 2, 3);
    private static final Question LIGHT = new Question("light", PLACE, null, 0, 1);

    private Worlds worlds;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("tussle.toml"), "[[worlds]]\nmatch = '*'\nmap = 'map'\ninstanced = true");
        Path map = Files.createDirectory(folder.resolve("map"));
        Files.writeString(map.resolve("map.toml"), "[[rules]]\nmodule = 'guest.wasm'");
        try (var wat = WorldsTest.class.getResourceAsStream("/world.wat")) {
            Files.write(map.resolve("guest.wasm"), Fixtures.assemble(new String(wat.readAllBytes(), UTF_8)));
        }
        worlds = Worlds.open(folder, MapOptions.DEFAULT);
        worlds.load("world");
    }

    @AfterEach
    void close() {
        worlds.close();
    }

    private Reply report(Event event) {
        return worlds.report("world", event, Details.WHOLE, 5, true, parties -> {});
    }

    @Test
    void aQuestionComesAndItsAnswerGoesBack() {
        assertEquals(List.of(LIGHT), report(bite()).questions());
        Event answered = bite().answers(List.of(new Answer(LIGHT, 12)));
        assertEquals(12, report(answered).verdict().amount());
        String piped = worlds.load("world").orElseThrow().handleJson(answered.toJson());
        assertEquals(12, Json.outcome(piped).amount());
    }

    @Test
    void optionsPointsSweepsAndEventsComeAsTasks() {
        report(bite().answers(List.of(new Answer(LIGHT, null))));
        report(Event.tick(1));
        Task ring = worlds.nextTask();
        assertEquals(new Effect.Particle("light", PLACE, 1, 0), ring.effect());
        assertEquals(
                new Effect.ParticleOptions(null, 0, null, null, null, "ring", 0, null, 32, null, null), ring.options());
        assertEquals(32, ring.points().size());
        Task goals = worlds.nextTask();
        assertEquals(new Effect.SetGoals(ALEX.id(), List.of("melee", "swim"), null, 16, 1), goals.effect());
        assertNull(goals.options());

        Task sweep = worlds.nextTask();
        Vector to = new Vector(5, 2, 3);
        assertEquals(
                List.of(new Task.Sweep("world", PLACE, to, true, Details.Listing.EVERYONE, 10.5, null)),
                sweep.sweeps());
        Task.Body body = new Task.Body(FLIPPER.id(), new Vector(4, 1, 3), 1, 2);
        worlds.swept(sweep.map(), List.of(new Task.Swept(true, 3.5, List.of(body), body)));
        assertEquals(
                new Task.Due(EventKind.PROJECTILE, ALEX.id(), FLIPPER.id(), new Vector(3, 2, 3), 5),
                worlds.nextTask().event());
    }
}
