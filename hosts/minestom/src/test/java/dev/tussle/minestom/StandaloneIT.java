package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bot plays on the packaged server, set up as its page says. */
class StandaloneIT {
    private static final String SWEEP = "sweep_attack";

    @TempDir
    Path folder;

    @Test
    void aBotKillsANamedDolphinAndOutlivesAnEndlessLoop() throws Exception {
        Path map = Files.createDirectories(folder.resolve("tussle/maps/default"));
        Files.copy(Program.ROOT.resolve("maps/dolphins/map.toml"), map.resolve("map.toml"));
        Rules.addStock(map, "ouch");
        try (Program server = server();
                Program bot = Program.bot(port(server), "Alex")) {
            killADolphin(bot);

            Rules.addWat(map, "spin");
            bot.type("say /tussle reload");
            server.await("reloaded");
            bot.type("say /tussle record");
            bot.await("^chat .*recording to");
            bot.type("say /summon pig");
            bot.await("^mob pig 10$");
            bot.type("kill pig");
            server.await("spin.*fuel");
            bot.await("^died pig");
            bot.forget();
            bot.await("^update_time");
            bot.type("say /tussle costs");
            bot.await("^chat .*spin");

            server.type("stop");
            assertEquals(0, server.awaitExit());
        }
        assertTrue(Files.size(folder.resolve("tussle/state/default.db")) > 0);
        try (var recordings = Files.list(folder.resolve("tussle/recordings"))) {
            assertEquals(2, recordings.count(), "one that was asked for, and one of the fault");
        }
    }

    @Test
    void aBotPlaysThroughTheDungeon() throws Exception {
        Path map = Files.createDirectories(folder.resolve("tussle/maps")).resolve("default");
        Path dungeon = Program.ROOT.resolve("maps/dungeon");
        try (var files = Files.walk(dungeon)) {
            for (Path file : files.toList()) {
                Files.copy(file, map.resolve(dungeon.relativize(file)));
            }
        }
        try (Program server = server();
                Program bot = Program.bot(port(server), "Alex")) {
            armAtTheGate(bot);
            watchTheHall(bot);
            killTheKeeper(bot);
            assertFalse(bot.hasPrinted("died player"), bot::transcript);
            server.type("stop");
            assertEquals(0, server.awaitExit());
            assertEquals(
                    List.of(),
                    server.transcript()
                            .lines()
                            .filter(line -> line.matches(".*( WARN | ERROR |Exception).*"))
                            .toList());
        }
    }

    @Test
    void withoutTheEngineTheServerRunsOn() throws Exception {
        try (Program server = server("-Dtussle.library=missing.so")) {
            server.await("ERROR.*Tussle cannot start, so the server runs without its rules: .*missing.so");
            try (Program bot = Program.bot(port(server), "Alex")) {
                bot.type("say /summon dolphin");
                bot.await("^mob dolphin 10$");
                bot.type("say /tussle");
                bot.await("^chat \"Tussle is not running");
                server.type("/tussle");
                server.await("ConsoleSender.*Tussle is not running");
            }
        }
    }

    private static void killADolphin(Program bot) throws InterruptedException {
        bot.type("say /difficulty hard");
        bot.type("say /give trident <b>Fork");
        bot.type("say /give diamond_chestplate");
        bot.await("^has diamond_chestplate");
        bot.type("wear diamond_chestplate");
        bot.await("^wearing");
        bot.type("say /summon dolphin Flipper");
        bot.await("^mob dolphin 40$");

        // The trident is ready after 18 ticks, and the time is sent every 20.
        bot.forget();
        bot.await("^update_time");
        bot.await("^update_time");
        bot.type("attack dolphin");
        bot.await("^mob dolphin 31$");
        bot.await("^display -9");
        // The rule's 9 on Hard, less 17.6% for the chestplate.
        bot.await("^health 12\\.58");
        bot.type("say /difficulty peaceful");

        bot.type("kill dolphin");
        String broadcast = bot.await("^chat \"Flipper was killed by Alex using <b>Fork at [-\\d., ]+\" (.*)")
                .group(1);
        for (String part : List.of("\"show_item\"", "\"minecraft:trident\"", "\"minecraft:custom_name\"")) {
            assertTrue(broadcast.contains(part), broadcast);
        }
        bot.await("^gone text_display");
    }

    /** The bot dodges nothing, so it needs good armour. */
    private static void armAtTheGate(Program bot) throws InterruptedException {
        for (String piece : List.of(
                "netherite_helmet head",
                "netherite_chestplate torso",
                "netherite_leggings legs",
                "netherite_boots feet",
                "totem_of_undying off-hand")) {
            String item = piece.split(" ", 2)[0];
            bot.type("say /give " + item);
            bot.await("^has " + item);
            bot.type("wear " + piece);
            bot.await("^wearing " + item);
        }
        walk(bot, "2 9");
        bot.await("^spawned villager");
        bot.type("rightClick villager");
        bot.await("^chat \"Ferryman: The bell rings again");
        bot.await("^has iron_sword");
        bot.type("wear iron_sword hand");
        bot.await("^wearing iron_sword");
        assertFalse(bot.hasPrinted("spawned drowned"), "the hall is empty until a player comes near");
    }

    private static void watchTheHall(Program bot) throws InterruptedException {
        walk(bot, "0 26");
        bot.await("^struck drowned by (vindicator|skeleton)");
        bot.await("^struck (vindicator|skeleton) by drowned");
        assertFalse(bot.hasPrinted("spawned wither_skeleton"));
    }

    private static void killTheKeeper(Program bot) throws InterruptedException {
        walk(bot, "0 66");
        bot.await("^spawned wither_skeleton");
        bot.await("^set_title_text .*The bell tolls");
        bot.await("^boss_bar .*The Bell Keeper");
        bot.await(SWEEP);
        String seen = bot.transcript();
        int warning = seen.indexOf("\"type\":\"dust\"");
        assertTrue(warning >= 0 && warning < seen.indexOf(SWEEP), "the red cone comes before the blow");
        bot.await("^struck player by wither_skeleton");

        bot.type("hunt wither_skeleton");
        bot.await("^set_title_text .*The water rises");
        bot.await("^set_title_text .*The storm breaks");
        bot.await("^world_particles .*electric_spark");
        bot.await("^chat \"The bell is silent");
        bot.await("^has gold_ingot");
        bot.await("^has (golden_helmet|nautilus_shell)");
    }

    private static void walk(Program bot, String place) throws InterruptedException {
        bot.type("walk " + place);
        bot.await("^arrived " + place);
    }

    private Program server(String... javaOptions) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(javaOptions));
        command.addAll(List.of(
                "-XX:TieredStopAtLevel=1", "-jar", System.getProperty("tussle.server"), "--port", "0", "--op", "alex"));
        return new Program(folder, command);
    }

    private static int port(Program server) throws InterruptedException {
        return Integer.parseInt(server.await("can join at 127.0.0.1:(\\d+)").group(1));
    }
}
