package dev.tussle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** The entities, maps and tiny modules that the tests share. */
final class Fixtures {
    static final Engine ENGINE = Engine.start();
    static final Path DOLPHINS = Path.of(System.getProperty("tussle.root"), "maps", "dolphins");

    static final Entity ALEX = Entity.builder(EntityId.of(new UUID(-1, 7)), "minecraft:player")
            .player("Alex")
            .build();
    static final Entity FLIPPER = Entity.builder(EntityId.of(-2), "minecraft:dolphin")
            .named("Flipper")
            .at(new Vector(2.125, 62, -7.5))
            .build();

    private Fixtures() {}

    static Event bite() {
        return Event.hurt(ALEX, "minecraft:mob_attack", 3).by(FLIPPER);
    }

    static Map<String, byte[]> mapFile(String toml) {
        return Map.of("map.toml", toml.getBytes(UTF_8));
    }

    static TussleMap open(String wat, MapOptions options) {
        byte[] toml = "[[rules]]\nmodule = 'guest.wasm'".getBytes(UTF_8);
        return ENGINE.open(Map.of("map.toml", toml, "guest.wasm", assemble(wat)), options);
    }

    static byte[] assemble(String wat) {
        try {
            Process wat2wasm = new ProcessBuilder("wat2wasm", "-", "--output=-").start();
            try (var input = wat2wasm.outputWriter(UTF_8)) {
                input.write(wat);
            }
            byte[] wasm = wat2wasm.getInputStream().readAllBytes();
            assertEquals("", new String(wat2wasm.getErrorStream().readAllBytes(), UTF_8));
            return wasm;
        } catch (IOException failure) {
            throw new UncheckedIOException("these tests need wat2wasm, from the package wabt", failure);
        }
    }

    /** A map whose one module runs these instructions on every hurt. They can call {@code $hurt}, which is that. */
    static TussleMap onHurt(String instructions) {
        return open("""
                (module
                  (import "tussle:rules/setup@1.0.0" "subscribe" (func $subscribe (param i32 i32 i32 i32 i32 f64)))
                  (import "tussle:rules/verdict@1.0.0" "cancel" (func $cancel))
                  (import "tussle:rules/verdict@1.0.0" "set-amount" (func $set-amount (param f64 i32)))
                  (memory (export "memory") 1)
                  (data (i32.const 0) "hurt")
                  (func (export "start")
                    (call $subscribe (i32.const 0) (i32.const 4) (i32.const 0) (i32.const 0) (i32.const 0) (f64.const 0)))
                  (func $hurt (export "on-hurt") (param i32 f64) INSTRUCTIONS))
                """.replace("INSTRUCTIONS", instructions), MapOptions.DEFAULT.waitForRebuilds(true));
    }
}
