package dev.tussle.minestom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import net.minestom.server.MinecraftServer;
import net.minestom.server.ServerFlag;
import net.minestom.server.coordinate.ChunkRange;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.instance.Instance;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.potion.PotionEffect;

/** Crowds of players and of mobs. The times include the game's own work on each hit and effect. */
final class CrowdBench {
    private static final String BOSS = """
            [mobs.king]
            kind = 'zombie'
            name = '<gold>King'
            health = 1000
            threat = true
            boss_bar = { color = 'red' }
            """;

    private static final String AURA =
            "rules.aura = { every = '1s', for = 'husk', do = { status = 'slowness', to = 'players', within = 16 } }";

    private static final int SECOND = 20;
    private static final double TICK_NANOS = 50e6;

    private CrowdBench() {}

    /** Each player hits twice a second, and each tick is counted in. */
    static void boss(Path folder) throws IOException {
        try (Bench ten = new Bench(Files.createDirectory(folder.resolve("10")), Map.of("m", BOSS));
                Bench hundred = new Bench(Files.createDirectory(folder.resolve("100")), Map.of("m", BOSS))) {
            var costs = Bench.race(60, 2000, Map.of("10", raid(ten, 10), "100", raid(hundred, 100)));
            Bench.compare("a hit by one of 100 players", costs.get("100"), "of 10", costs.get("10"));
        }
    }

    /** The mobs and players are scattered over a square of 1,024 blocks, and the server ticks them all. */
    static void aura(Path folder) throws IOException {
        int mobs = 20_000;
        int seconds = 20;
        try (Bench bench = new Bench(folder, Map.of("m", AURA))) {
            Instance world = bench.world("m", 64);
            Random random = new Random(1);
            List<Player> players = new ArrayList<>();
            for (int made = 0; made < 500; made++) {
                players.add(join(world, scattered(random, 1024)));
            }
            warmUp(bench, world, random);
            for (int made = 1; made <= mobs; made++) {
                addHusk(world, scattered(random, 1024));
                if (made % (mobs / SECOND) == 0) {
                    bench.tussle.tick();
                }
            }
            tickAll(bench, world, 10 * SECOND);
            long before = timersRun(bench);
            double[] shares = tickAll(bench, world, seconds * SECOND);
            long late = (long) mobs * seconds - (timersRun(bench) - before);
            long slowed = players.stream()
                    .filter(it -> it.hasEffect(PotionEffect.SLOWNESS))
                    .count();
            Arrays.sort(shares);
            System.out.printf(
                    "  %d timers missed, %d players slowed; share of a tick: median %.1f%%, 99th percentile %.1f%%%n",
                    late, slowed, shares[shares.length / 2], shares[shares.length * 99 / 100]);
        }
    }

    /** Mobs in one pen with one player. */
    static void pen(Path folder) throws IOException {
        Map<String, IntConsumer> pens = new LinkedHashMap<>();
        for (int mobs : List.of(75, 150, 300)) {
            Bench bench = new Bench(Files.createDirectory(folder.resolve("" + mobs)), Map.of("m", AURA));
            Instance world = bench.world("m", 1);
            Random random = new Random(1);
            Player player = join(world, new Pos(4, 64, 4));
            for (int made = 0; made < mobs; made++) {
                addHusk(world, scattered(random, 8));
            }
            pens.put(mobs + " mobs, each second", seconds -> {
                player.clearEffects();
                for (int tick = 0; tick < seconds * SECOND; tick++) {
                    bench.tussle.tick();
                }
                Bench.check(player.hasEffect(PotionEffect.SLOWNESS), "the aura did not run");
            });
        }
        var costs = Bench.race(60, 10, pens);
        Bench.Cost fewest = costs.values().iterator().next();
        costs.forEach((name, cost) -> Bench.compare(name, cost, "75 mobs", fewest));
    }

    /** As a server that has been running. Before Java has compiled the adapter, this many timers do run late. */
    private static void warmUp(Bench bench, Instance world, Random random) {
        for (int made = 0; made < 200; made++) {
            addHusk(world, scattered(random, 1024));
        }
        for (int tick = 0; tick < 1500 * SECOND; tick++) {
            bench.tussle.tick();
        }
        world.getEntities().stream().filter(it -> !(it instanceof Player)).forEach(Entity::remove);
    }

    private static IntConsumer raid(Bench bench, int size) {
        Instance world = bench.world("m", 1);
        Random random = new Random(1);
        List<Player> players = new ArrayList<>();
        while (players.size() < size) {
            players.add(join(world, scattered(random, 16)));
        }
        Fighter boss = new Fighter(EntityType.ZOMBIE);
        boss.setTag(MinestomGame.TAGS, List.of("mobs.king"));
        boss.setInstance(world, new Pos(8, 64, 8)).join();
        bench.tussle.tick();
        return count -> {
            boss.setHealth(1000);
            for (int index = 1; index <= count; index++) {
                boss.damage(Damage.fromPlayer(players.get(index % size), 0.25f));
                if (index % (size / 10) == 0) {
                    bench.tussle.tick();
                }
            }
            Bench.check(boss.getTarget() != null && boss.getHealth() < 1000, "the boss has no threat");
            var bars = MinecraftServer.getBossBarManager();
            Bench.check(
                    players.stream().noneMatch(it -> bars.getPlayerBossBars(it).isEmpty()), "a player has no bar");
        };
    }

    /** Ticks every entity and then Tussle, and gives Tussle's share of each tick in percent. */
    private static double[] tickAll(Bench bench, Instance world, int ticks) {
        double[] shares = new double[ticks];
        for (int tick = 0; tick < ticks; tick++) {
            long now = System.nanoTime();
            world.getEntities().forEach(entity -> entity.tick(now));
            shares[tick] = Bench.time(1, _ -> bench.tussle.tick()).nanos() / TICK_NANOS * 100;
        }
        return shares;
    }

    private static long timersRun(Bench bench) {
        return Long.parseLong(Pattern.compile(" timer +(\\d+)")
                .matcher(Bench.costs(bench.tussle))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    private static void addHusk(Instance world, Pos at) {
        LivingEntity husk = new LivingEntity(EntityType.HUSK);
        husk.setNoGravity(true);
        husk.setInstance(world, at);
    }

    private static Player join(Instance world, Pos at) {
        return join(world, at, _ -> {});
    }

    static Player join(Instance world, Pos at, Consumer<SendablePacket> packets) {
        // With every chunk in view loaded, they enter at once.
        ChunkRange.chunksInRange(
                at,
                ServerFlag.CHUNK_VIEW_DISTANCE + 1,
                (x, z) -> world.loadChunk(x, z).join());
        Player player = NoClient.join("P" + world.getPlayers().size(), world, at, packets);
        Bench.check(world.getPlayers().contains(player), "a player has not entered");
        player.setNoGravity(true);
        return player;
    }

    private static Pos scattered(Random random, int side) {
        return new Pos(random.nextDouble(side), 64, random.nextDouble(side));
    }
}
