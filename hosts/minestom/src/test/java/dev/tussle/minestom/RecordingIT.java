package dev.tussle.minestom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.EntityType;
import org.junit.jupiter.api.Test;

/** From {@code /tussle record} to the page of {@code tussle replay}. */
class RecordingIT extends PvpWorld {
    @Test
    void thePageShowsWhyAPlayerDiedThoughNoRuleWantedTheHits() throws Exception {
        world.eventNode().addChild(pvp);
        start("mobs.it = { kind = 'zombie', name = '<red>Brute', goals = ['melee'], enemies = ['players'] }");
        alex.setFood(10);
        hit(alex, "cactus", null, 1);
        console("tussle record");
        pass(20);
        hit(alex, "fall", null, 2);
        Fighter brute = spawn(EntityType.ZOMBIE, "mobs.it");
        brute.teleport(HERE.add(0, 0, 12));
        passUntil(alex::isDead);
        console("tussle stop");

        JsonObject film = film();
        List<JsonObject> moments = objects(film, "moments");
        List<String> hits = moments.stream()
                .filter(it -> it.get("sort").getAsString().equals("hit"))
                .map(it -> it.get("text").getAsString() + " " + it.get("amount").getAsInt())
                .toList();
        assertEquals(List.of("fall 2", "mob_attack 3"), hits.subList(0, 2));
        assertEquals(7, hits.size());
        assertEquals("death", moments.getLast().get("sort").getAsString());
        // It walks for about 90 ticks before its first blow, and is seen in every fourth.
        JsonObject mob = objects(film, "bodies").get(1);
        assertTrue(mob.getAsJsonArray("track").size() / 5 > 20, mob::toString);
        assertTrue(mob.get("looks").toString().contains("Brute"), mob::toString);
    }

    private void console(String line) {
        var commands = MinecraftServer.getCommandManager();
        commands.execute(commands.getConsoleSender(), line);
        pass(1);
    }

    private JsonObject film() throws Exception {
        Path recording;
        try (var files = Files.list(folder.resolve("recordings"))) {
            recording = files.findFirst().orElseThrow();
        }
        var command =
                List.of(System.getProperty("tussle.command"), "replay", recording.toString(), "--html", "page.html");
        try (Program replay = new Program(folder, command)) {
            assertEquals(0, replay.awaitExit(), replay::transcript);
        }
        String data = Files.readString(folder.resolve("page.html")).split("application/gzip\">|</script>", 3)[1];
        var json =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(data)));
        return JsonParser.parseString(new String(json.readAllBytes(), UTF_8)).getAsJsonObject();
    }

    private static List<JsonObject> objects(JsonObject film, String key) {
        return film.getAsJsonArray(key).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }
}
