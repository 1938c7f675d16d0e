package dev.tussle.paper;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bukkit.Location;
import org.bukkit.attribute.Attribute;
import org.bukkit.damage.DamageSource;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.Dolphin;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.event.Event;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.entity.CreatureSpawnEvent.SpawnReason;
import org.bukkit.event.entity.EntityDamageEvent;
import org.bukkit.event.entity.EntityDeathEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.mockbukkit.mockbukkit.MockBukkit;
import org.mockbukkit.mockbukkit.entity.EntityMock;

/** The plugin in MockBukkit, with the real engine. Each test writes its map and then starts the plugin. */
abstract class MockServer {
    static final Path ROOT = Path.of(System.getProperty("tussle.root"));

    @RegisterExtension
    static final NoSkips NO_SKIPS = new NoSkips();

    Mocks.Server server;
    Mocks.World world;
    Mocks.Player alex;
    TusslePlugin plugin;
    Path folder;

    private final List<String> seen = new ArrayList<>();

    @BeforeEach
    void load() throws IOException {
        server = MockBukkit.mock(new Mocks.Server());
        world = new Mocks.World("world");
        server.addWorld(world);
        alex = new Mocks.Player(server, "Alex");
        addPlayer();
        plugin = MockBukkit.load(TusslePlugin.class);
        listen(EntityDeathEvent.class, EventPriority.MONITOR, MockGame::afterDeath);
        folder = plugin.getDataFolder().toPath();
        Files.createDirectories(folder.resolve("map"));
    }

    void addPlayer() {
        server.addPlayer(alex);
        alex.setLocation(new Location(world, 8, 64, 8));
    }

    @AfterEach
    void unload() {
        MockBukkit.unmock();
        MockMind.forgetAll();
    }

    void start(String mapToml) throws IOException {
        Path cache = Path.of("target", "compiled").toAbsolutePath();
        Files.writeString(folder.resolve("tussle.toml"), "cache = '" + cache + "'\n" + """
                [[worlds]]
                match = "world"
                map = "map"
                grants = { game_rules = ["keep_inventory"], blocks = ["*"] }
                [[worlds]]
                match = "dungeon_*"
                map = "map"
                instanced = true
                """);
        Files.writeString(folder.resolve("map/map.toml"), mapToml);
        tick(2);
    }

    /** Starts the module {@code mobs} with one file. */
    void startMobs(String toml) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("map/mobs")).resolve("a.toml"), toml);
        start("[[rules]]\nmodule = 'mobs'\n");
    }

    /** Starts the conformance suite's module. It calls the player {@code player}, and cows and husks a, b and so on. */
    void startProbe() throws IOException {
        Files.copy(ROOT.resolve("guest-rules/stock/wasm/probe.wasm"), folder.resolve("map/probe.wasm"));
        start("[[rules]]\nmodule = 'probe.wasm'\n");
        listen(
                TussleCustomEvent.class,
                EventPriority.NORMAL,
                event -> seen.add(event.data().getAsString()));
    }

    void tell(String... orders) {
        tell(alex, orders);
    }

    /** Gives the probe orders about someone, and waits until their effects have been carried out. */
    void tell(Entity about, String... orders) {
        plugin.sendCustom(world, "probe", new Gson().toJsonTree(orders), about, null);
        tick(1);
    }

    /** Waits a tick, and gives what the probe has said since the last call, of the events with these names. */
    List<String> seen(String... events) {
        tick(1);
        List<String> lines = seen.stream()
                .filter(line -> List.of(events).contains(line.split(" ", 2)[0]))
                .toList();
        seen.clear();
        return lines;
    }

    <T extends Entity> T spawn(Class<T> kind) {
        T entity = world.spawn(new Location(world, 2, 64, 7), kind, null, SpawnReason.NATURAL);
        tick(1);
        return entity;
    }

    /** Spawns a mob with {@code /mobs spawn}. */
    <T extends Entity> T summon(String mob, Class<T> kind) {
        var before = world.getEntitiesByClass(kind);
        server.dispatchCommand(server.getConsoleSender(), "mobs spawn " + mob + " 1 3 64 3");
        tick(2);
        return world.getEntitiesByClass(kind).stream()
                .filter(it -> !before.contains(it))
                .findAny()
                .orElseThrow();
    }

    /** Gives the player's chat since the last call. */
    List<String> messages() {
        return Stream.generate(alex::nextMessage).takeWhile(Objects::nonNull).toList();
    }

    /** Gives the warnings that something puts in the log. */
    static List<String> warnings(Runnable action) {
        return logged("WARN", action);
    }

    static List<String> logged(String level, Runnable action) {
        PrintStream console = System.err;
        var log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            action.run();
        } finally {
            System.setErr(console);
        }
        return log.toString(UTF_8)
                .lines()
                .filter(line -> line.contains(" " + level + " "))
                .map(line -> line.split(" - ", 2)[1])
                .toList();
    }

    void tick(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            if (OldMockBukkit.IS_USED) {
                // A later one's scheduler does this.
                server.getEntities().stream().filter(Entity::isValid).forEach(EntityMock::tick);
            }
            server.getScheduler().performOneTick();
            MockMind.tickAll();
            MockGame.countDownInvulnerability();
        }
    }

    <T extends Event> void listen(Class<T> type, EventPriority priority, Consumer<T> listener) {
        server.getPluginManager()
                .registerEvent(
                        type,
                        new Listener() {},
                        priority,
                        (unused, event) -> listener.accept(type.cast(event)),
                        plugin);
    }

    Dolphin spawnDolphin(Mocks.World where) {
        Dolphin dolphin = where.spawn(new Location(where, 2.125, 62, 7.5), Dolphin.class, null, SpawnReason.NATURAL);
        tick(1);
        return dolphin;
    }

    static DamageSource source(DamageType type, Entity attacker, Entity direct) {
        return DamageSource.builder(type)
                .withCausingEntity(attacker)
                .withDirectEntity(direct)
                .build();
    }

    static double maxHealth(LivingEntity entity) {
        return entity.getAttribute(Attribute.MAX_HEALTH).getValue();
    }

    /** Fires a hit as the server does, after any invulnerability ticks and through armour that stops half. */
    static EntityDamageEvent hit(LivingEntity victim, double amount, DamageSource source) {
        victim.setNoDamageTicks(0);
        return MockHit.land(victim, (float) amount, source, damage -> -damage / 2);
    }
}
