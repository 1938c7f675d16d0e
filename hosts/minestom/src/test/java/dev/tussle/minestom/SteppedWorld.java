package dev.tussle.minestom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tussle.adapter.Components;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import net.kyori.adventure.key.Key;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.instance.Instance;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.play.SystemChatPacket;
import net.minestom.server.world.Difficulty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * A world in the real server, for tests that need no client. Each test runs inside one of the server's ticks, and time
 * passes only when it calls {@link #pass}, so it is exact and quick.
 */
@ExtendWith(SteppedWorld.OnTick.class)
abstract class SteppedWorld {
    static final Pos HERE = TestServer.SPAWN;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    Instance world;
    Tussle tussle;

    /** A player, who is there once the map has started. */
    Player alex;

    /** What Alex has been sent. */
    final List<ServerPacket> packets = new CopyOnWriteArrayList<>();

    private long now = System.nanoTime();
    private final PrintStream console = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @BeforeEach
    void makeTheWorld() {
        world = loadedWorld();
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void emptyTheWorld() throws Exception {
        TestServer.onTick(() -> {
            if (tussle != null) {
                tussle.close();
            }
            world.getEntities().forEach(Entity::remove);
            MinecraftServer.setDifficulty(Difficulty.NORMAL);
        });
        System.setErr(console);
        console.print(log.toString(UTF_8));
        assertEquals(List.of(), logged("\tat "), "no exception is traced");
    }

    static Instance loadedWorld() {
        Instance instance = TestServer.newWorld();
        for (int chunk = 0; chunk < 49; chunk++) {
            instance.loadChunk(chunk / 7 - 3, chunk % 7 - 3).join();
        }
        return instance;
    }

    /** Starts a map with this one file for the module {@code mobs}. */
    void start(String rules) throws IOException {
        Path map = folder.resolve("maps/arena");
        Rules.addStock(map, "mobs");
        Files.writeString(Files.createDirectories(map.resolve("mobs")).resolve("test.toml"), rules);
        tussle = TestServer.startTussle(folder, world);
        assertEquals(List.of(), logged("ERROR"));
        join();
    }

    void join() {
        alex = NoClient.join(
                "Alex",
                world,
                HERE,
                packet -> packets.add(SendablePacket.extractServerPacket(ConnectionState.PLAY, packet)));
        pass(1);
    }

    void pass(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            now += 50_000_000;
            List.copyOf(world.getEntities()).forEach(entity -> entity.tick(now));
            tussle.tick();
        }
    }

    /** Lets up to two minutes of the game's time pass. */
    void passUntil(BooleanSupplier condition) {
        for (int tick = 0; tick < 2400 && !condition.getAsBoolean(); tick++) {
            pass(1);
        }
        assertTrue(condition.getAsBoolean());
    }

    /** Spawns a mob two blocks in front of Alex, and lets a tick pass. */
    Fighter spawn(EntityType kind, String... tags) {
        Fighter mob = new Fighter(kind);
        mob.setTag(MinestomGame.TAGS, List.of(tags));
        mob.setInstance(world, HERE.add(0, 0, 2));
        pass(1);
        return mob;
    }

    List<Fighter> all(EntityType kind) {
        return world.getEntities().stream()
                .filter(entity -> entity.getEntityType().equals(kind))
                .map(Fighter.class::cast)
                .toList();
    }

    static void hit(LivingEntity victim, String type, Entity by, double amount) {
        var key = MinecraftServer.getDamageTypeRegistry().getKey(Key.key(type));
        victim.damage(new Damage(key, by, by, null, (float) amount));
    }

    void command(String line) {
        MinecraftServer.getCommandManager().execute(alex, line);
        pass(1);
    }

    /** Carries out the waiting effects, and takes what Alex has been told in chat since the last call. */
    List<String> told() {
        tussle.tick();
        List<String> lines = new ArrayList<>();
        for (ServerPacket packet : packets) {
            if (packet instanceof SystemChatPacket chat) {
                lines.add(Components.plain(chat.message()));
            }
        }
        packets.clear();
        return lines;
    }

    List<String> logged(String words) {
        return log.toString(UTF_8).lines().filter(line -> line.contains(words)).toList();
    }

    static final class OnTick implements InvocationInterceptor {
        @Override
        public void interceptTestMethod(
                Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
                throws Throwable {
            var done = new CompletableFuture<Void>();
            MinecraftServer.getSchedulerManager().scheduleNextTick(() -> {
                try {
                    done.complete(test.proceed());
                } catch (Throwable failure) {
                    done.completeExceptionally(failure);
                }
            });
            try {
                done.get();
            } catch (ExecutionException failure) {
                throw failure.getCause();
            }
        }

        @Override
        public void interceptTestTemplateMethod(
                Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
                throws Throwable {
            interceptTestMethod(test, method, context);
        }
    }
}
