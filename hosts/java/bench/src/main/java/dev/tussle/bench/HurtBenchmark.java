package dev.tussle.bench;

import dev.tussle.Engine;
import dev.tussle.Entity;
import dev.tussle.EntityId;
import dev.tussle.Event;
import dev.tussle.TussleMap;
import dev.tussle.Vector;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A dolphin bites a player under maps/dolphins. hosts/c/examples/rust_hurt.rs times the same hit from Rust. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(2)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
public class HurtBenchmark {
    private final EntityId player = EntityId.of(new UUID(1, 1));
    private final EntityId dolphin = EntityId.of(new UUID(2, 2));
    private final Event event = bite();
    private TussleMap map;

    @Setup
    public void open() {
        try (Engine engine = Engine.start()) {
            map = engine.open(Path.of("maps/dolphins"));
        }
        if (kept() != 9) {
            throw new IllegalStateException("the module did not run");
        }
    }

    @TearDown
    public void close() {
        map.close();
    }

    /** The round trip alone: the event is written to native memory, and the outcome read back, on every call. */
    @Benchmark
    public double kept() {
        return map.handle(event).amount();
    }

    /** With the making of the event and its entities. */
    @Benchmark
    public double fresh() {
        return map.handle(bite()).amount();
    }

    private Event bite() {
        Entity victim = Entity.builder(player, "minecraft:player")
                .player("Alex")
                .at(new Vector(0, 64, 0))
                .with("armor", 15)
                .with("armor_toughness", 2)
                .build();
        Entity attacker = Entity.builder(dolphin, "minecraft:dolphin")
                .named("Flipper")
                .at(new Vector(1, 64, 0))
                .build();
        return Event.hurt(victim, "minecraft:mob_attack", 4.5).by(attacker).on("hard");
    }
}
