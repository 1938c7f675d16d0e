package dev.tussle.paper;

import com.google.common.base.Function;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.bukkit.Location;
import org.bukkit.attribute.Attribute;
import org.bukkit.damage.DamageSource;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.Dolphin;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.event.entity.CreatureSpawnEvent.SpawnReason;
import org.bukkit.event.entity.EntityDamageEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.mockbukkit.mockbukkit.MockBukkit;
import org.mockbukkit.mockbukkit.ServerMock;

/** The plugin in MockBukkit, with the real engine. Each test writes its map and then starts the plugin. */
abstract class MockServer {
    static final Path ROOT = Path.of(System.getProperty("tussle.root"));

    /** MockBukkit skips a test that reaches what it has not implemented. */
    @RegisterExtension
    static final TestExecutionExceptionHandler NO_SKIPS = (_, thrown) -> {
        throw new AssertionError(thrown.toString(), thrown);
    };

    ServerMock server;
    Mocks.World world;
    Mocks.Player alex;
    TusslePlugin plugin;
    Path folder;

    @BeforeEach
    void load() throws IOException {
        server = MockBukkit.mock(new Mocks.Server());
        world = new Mocks.World("world");
        server.addWorld(world);
        alex = new Mocks.Player(server, "Alex");
        server.addPlayer(alex);
        alex.setLocation(new Location(world, 8, 64, 8));
        plugin = MockBukkit.load(TusslePlugin.class);
        folder = plugin.getDataFolder().toPath();
        Files.createDirectories(folder.resolve("map"));
    }

    @AfterEach
    void unload() {
        MockBukkit.unmock();
    }

    void start(String mapToml) throws IOException {
        Path cache = Path.of("target", "compiled").toAbsolutePath();
        Files.writeString(folder.resolve("tussle.toml"), "cache = '" + cache + "'\n" + """
                [[worlds]]
                match = "world"
                map = "map"
                [[worlds]]
                match = "dungeon_*"
                map = "map"
                instanced = true
                """);
        Files.writeString(folder.resolve("map/map.toml"), mapToml);
        tick(2);
    }

    void tick(int ticks) {
        server.getScheduler().performTicks(ticks);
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

    /** Fires a hit as the server does, through armour that stops half, and applies it. */
    @SuppressWarnings({"deprecation", "removal"}) // The modifiers are how the server makes the event.
    static EntityDamageEvent hit(LivingEntity victim, double amount, DamageSource source) {
        Map<EntityDamageEvent.DamageModifier, Double> modifiers = new EnumMap<>(Map.of(
                EntityDamageEvent.DamageModifier.BASE, amount, EntityDamageEvent.DamageModifier.ARMOR, -amount / 2));
        Map<EntityDamageEvent.DamageModifier, Function<Double, Double>> functions = Map.of(
                EntityDamageEvent.DamageModifier.BASE, _ -> 0.0,
                EntityDamageEvent.DamageModifier.ARMOR, damage -> -damage / 2);
        var event = new EntityDamageEvent(victim, EntityDamageEvent.DamageCause.CUSTOM, source, modifiers, functions);
        if (event.callEvent()) {
            victim.setLastDamageCause(event);
            if (event.getFinalDamage() >= victim.getHealth()) {
                victim.kill(source);
            } else {
                victim.setHealth(victim.getHealth() - event.getFinalDamage());
            }
        }
        return event;
    }
}
