package dev.tussle.minestom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.network.packet.server.play.ParticlePacket;

/**
 * 500 scripted projectiles in flight, over a floor and among 20 players and 200 mobs on a square of 64 blocks. They fly on
 * through whom they hit. The time includes the game's work on each hit, but not the writing of packets to sockets.
 */
final class ProjectileBench {
    private static final String RULES = """
            [mobs.caster]
            kind = 'husk'
            rules.volley = { every = '1s', do = [{ launch = 'bolt', pattern = 'ring', count = 10 }] }
            [projectiles.bolt]
            speed = 0.2
            duration = '5s'
            max_hits = 0
            hit = [{ damage = 1 }]
            """;

    /** Each has 50 in flight. */
    private static final int CASTERS = 10;

    private static final int WARM_UP_TICKS = Integer.getInteger("warmup", 3000);
    private static final int TICKS = Integer.getInteger("ticks", 2000);
    private static final double TICK_NANOS = 50e6;

    private int hits;
    private int particles;

    private ProjectileBench() {}

    static void run(Path folder) throws IOException {
        new ProjectileBench().fly(folder.resolve("trail"), "a trail", "trail = { particle = 'dust', color = 'red' }");
        new ProjectileBench()
                .fly(folder.resolve("step"), "a list at each step", "step = [{ particle = 'flame', count = 1 }]");
    }

    private void fly(Path folder, String name, String particle) throws IOException {
        try (Bench bench = new Bench(Files.createDirectory(folder), Map.of("m", RULES + particle))) {
            List<LivingEntity> crowd = fill(bench, bench.world("m", 8));
            double[] shares = new double[TICKS];
            for (int tick = -WARM_UP_TICKS; tick < TICKS; tick++) {
                if (tick == 0) {
                    hits = 0;
                }
                crowd.forEach(LivingEntity::heal);
                shares[Math.max(0, tick)] =
                        Bench.time(1, _ -> bench.tussle.tick()).nanos() / TICK_NANOS * 100;
            }
            Arrays.sort(shares);
            int inFlight = countInFlight(bench, crowd.getFirst().getInstance());
            System.out.printf(
                    "  %d in flight with %s, %.1f hits a tick; share of a tick: median %.1f%%, 99th percentile %.1f%%%n",
                    inFlight, name, hits / (double) TICKS, shares[TICKS / 2], shares[TICKS * 99 / 100]);
            Bench.check(inFlight >= 490 && hits > 0, "the projectiles did not all fly");
        }
    }

    private List<LivingEntity> fill(Bench bench, Instance world) {
        for (int block = 0; block < 128 * 128; block++) {
            world.setBlock(block / 128, 63, block % 128, Block.STONE);
        }
        world.eventNode().addListener(EntityDamageEvent.class, _ -> hits++);
        Random random = new Random(1);
        List<LivingEntity> crowd = new ArrayList<>();
        while (crowd.size() < 20) {
            crowd.add(CrowdBench.join(world, scattered(random, 32, 64), _ -> {}));
        }
        for (int made = 0; made < 200; made++) {
            LivingEntity husk = new LivingEntity(EntityType.HUSK);
            boolean isCaster = made < CASTERS;
            husk.setTag(MinestomGame.TAGS, isCaster ? List.of("mobs.caster") : List.of());
            husk.setInstance(world, isCaster ? scattered(random, 58, 12) : scattered(random, 32, 64))
                    .join();
            husk.getAttribute(Attribute.MAX_HEALTH).setBaseValue(1000);
            husk.heal();
            crowd.add(husk);
            crowd.forEach(LivingEntity::heal);
            bench.tussle.tick();
        }
        return crowd;
    }

    /** A player who comes to the middle sees a particle of each, every tick. */
    private int countInFlight(Bench bench, Instance world) {
        CrowdBench.join(world, new Pos(64, 64, 64), packet -> {
            if (SendablePacket.extractServerPacket(ConnectionState.PLAY, packet) instanceof ParticlePacket) {
                particles++;
            }
        });
        int ticks = 20;
        for (int tick = 0; tick < ticks; tick++) {
            bench.tussle.tick();
        }
        return particles / ticks;
    }

    private static Pos scattered(Random random, int from, int side) {
        return new Pos(from + random.nextDouble(side), 64, from + random.nextDouble(side));
    }
}
