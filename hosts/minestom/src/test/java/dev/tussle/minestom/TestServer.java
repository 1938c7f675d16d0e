package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real Minestom server in this JVM, with a bot on it. Each test has a fresh world, and starts Tussle itself. */
abstract class TestServer {
    static final Pos SPAWN = new Pos(8, 64, 8);

    /** Where compiled modules are kept between tests. */
    static final Path CACHE = Path.of("target", "compiled").toAbsolutePath();

    /** Minestom can start only once in a JVM. */
    static final int PORT = start();

    static volatile Instance world;
    static Program bot;
    static Player player;

    @TempDir
    Path folder;

    Tussle tussle;

    @BeforeAll
    static void join() throws Exception {
        world = newWorld();
        bot = Program.bot(PORT, "Alex");
        player = world.getPlayers().iterator().next();
        player.setPermissionLevel(4);
    }

    @AfterAll
    static void leave() throws Exception {
        onTick(player::remove);
        bot.close();
    }

    @BeforeEach
    void enterAFreshWorld() throws Exception {
        world = newWorld();
        onTick(() -> player.setInstance(world, SPAWN));
        awaitTrue(() -> world.getPlayers().contains(player));
        settle();
        player.getInventory().clear();
        player.heal();
        bot.forget();
    }

    @AfterEach
    void stopTussle() throws Exception {
        onTick(tussle::close);
    }

    void startTussle() throws IOException {
        tussle = startTussle(folder, world);
    }

    /** Runs the map in maps/arena in this world, and in one called {@code nether}. Dungeons get instances. */
    static Tussle startTussle(Path folder, Instance where) throws IOException {
        Files.writeString(folder.resolve("tussle.toml"), "cache = '" + CACHE + "'\n" + """
                [[worlds]]
                match = ["world", "nether"]
                map = "maps/arena"
                [[worlds]]
                match = "dungeon_*"
                map = "maps/arena"
                instanced = true
                """);
        Tussle started = Tussle.start(folder);
        started.bind(where, "world");
        return started;
    }

    Path map() {
        return folder.resolve("maps/arena");
    }

    static Fighter spawn(EntityType kind, Instance where) throws Exception {
        Fighter mob = new Fighter(kind);
        onTick(() -> mob.setInstance(where, SPAWN.add(2, 0, 0)));
        settle();
        return mob;
    }

    /** Waits for a whole tick to pass. */
    static void settle() throws Exception {
        onTick(() -> {});
        onTick(() -> {});
    }

    /** Waits for something to become true, for up to 20 seconds of the game's time. */
    static void awaitTrue(Callable<Boolean> condition) throws Exception {
        for (int ticks = 0; ticks < 400 && !condition.call(); ticks++) {
            onTick(() -> {});
        }
        assertTrue(condition.call());
    }

    static void onTick(Runnable action) throws Exception {
        var task = new FutureTask<>(action, null);
        MinecraftServer.getSchedulerManager().scheduleNextTick(task);
        task.get(1, TimeUnit.MINUTES);
    }

    static Instance newWorld() {
        Instance instance = MinecraftServer.getInstanceManager().createInstanceContainer();
        instance.setGenerator(unit -> unit.modifier().fillHeight(63, 64, Block.STONE));
        instance.loadChunk(SPAWN).join();
        return instance;
    }

    private static int start() {
        System.setProperty("minestom.chunk-view-distance", "2");
        MinecraftServer server = MinecraftServer.init();
        MinecraftServer.getGlobalEventHandler().addListener(AsyncPlayerConfigurationEvent.class, event -> {
            event.setSpawningInstance(world);
            event.getPlayer().setRespawnPoint(SPAWN);
        });
        server.start("127.0.0.1", 0);
        return MinecraftServer.getServer().getPort();
    }
}
