package dev.tussle.minestom;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import net.kyori.adventure.audience.Audience;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TextComponent;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Entity;
import net.minestom.server.instance.Instance;
import org.jspecify.annotations.Nullable;

/** What rules cost inside Minestom. {@code hosts/minestom/bench} runs this, and it opens no port. */
final class Bench implements AutoCloseable {
    static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static final Map<String, Case> CASES = Map.of(
            "hit",
            HitBench::conditions,
            "number",
            NumberBench::run,
            "unwanted",
            HitBench::unwanted,
            "recorded",
            HitBench::recorded,
            "boss",
            CrowdBench::boss,
            "aura",
            CrowdBench::aura,
            "pen",
            CrowdBench::pen,
            "projectiles",
            ProjectileBench::run);

    final Tussle tussle;
    private final List<Instance> worlds = new ArrayList<>();

    /** Starts Tussle with a saved map for each name, which has one file for {@code mobs}. With none, it has the default map. */
    Bench(Path folder, Map<String, String> maps) throws IOException {
        StringBuilder settings = new StringBuilder();
        for (var map : maps.entrySet()) {
            Path mobs = Files.createDirectories(folder.resolve("maps/" + map.getKey() + "/mobs"));
            Files.writeString(mobs.resolveSibling("map.toml"), "[[rules]]\nmodule = 'mobs'\n");
            Files.writeString(mobs.resolve("rules.toml"), map.getValue());
            settings.append("[[worlds]]\nmatch = '%1$s'\nmap = 'maps/%1$s'\n".formatted(map.getKey()));
        }
        if (!maps.isEmpty()) {
            Files.writeString(folder.resolve("tussle.toml"), settings);
        }
        // A case may have several running, so that each has ticks of its own.
        var commands = MinecraftServer.getCommandManager();
        List.copyOf(commands.getCommands()).forEach(commands::unregister);
        tussle = Tussle.start(folder);
    }

    /** The arguments are an empty folder and a case. */
    static void main(String[] arguments) {
        try {
            MinecraftServer.init();
            System.out.println(arguments[1]);
            CASES.get(arguments[1]).run(Path.of(arguments[0]));
            System.exit(0);
        } catch (Exception | AssertionError failure) {
            System.getLogger("Bench").log(System.Logger.Level.ERROR, "the case failed", failure);
            System.exit(1);
        }
    }

    /** A world of so many chunks each way, which has the map of this name, if it is given one. */
    Instance world(@Nullable String name, int chunks) {
        Instance world = MinecraftServer.getInstanceManager().createInstanceContainer();
        for (int chunk = 0; chunk < chunks * chunks; chunk++) {
            world.loadChunk(chunk / chunks, chunk % chunks).join();
        }
        if (name != null) {
            tussle.bind(world, name);
        }
        worlds.add(world);
        return world;
    }

    /** Each contender's best of some rounds, for one step. They take turns, so that a slow spell falls on all. */
    static Map<String, Cost> race(int rounds, int steps, Map<String, IntConsumer> contenders) {
        Map<String, Cost> best = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            contenders.forEach((name, contender) -> best.merge(name, time(steps, contender), Cost::least));
        }
        return best;
    }

    /** In this thread's processor time. */
    static Cost time(int steps, IntConsumer contender) {
        long allocated = THREADS.getCurrentThreadAllocatedBytes();
        long began = THREADS.getCurrentThreadCpuTime();
        contender.accept(steps);
        return new Cost(
                (THREADS.getCurrentThreadCpuTime() - began) / (double) steps,
                (THREADS.getCurrentThreadAllocatedBytes() - allocated) / (double) steps);
    }

    static void compare(String name, Cost ours, String peer, Cost theirs) {
        System.out.printf(
                "  %-52s %7.0f ns, %s %6.0f ns: %.2f times, %+.0f bytes%n",
                name, ours.nanos, peer, theirs.nanos, ours.nanos / theirs.nanos, ours.bytes - theirs.bytes);
    }

    /** What {@code /tussle costs} says. */
    static String costs(Tussle tussle) {
        StringBuilder costs = new StringBuilder();
        tussle.host().operate("costs", new Audience() {
            @Override
            public void sendMessage(Component line) {
                costs.append(((TextComponent) line).content());
            }
        });
        return costs.toString();
    }

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    @Override
    public void close() {
        tussle.close();
        worlds.forEach(world -> world.getEntities().forEach(Entity::remove));
    }

    record Cost(double nanos, double bytes) {
        Cost least(Cost other) {
            return new Cost(Math.min(nanos, other.nanos), Math.min(bytes, other.bytes));
        }
    }

    private interface Case {
        void run(Path folder) throws IOException;
    }
}
