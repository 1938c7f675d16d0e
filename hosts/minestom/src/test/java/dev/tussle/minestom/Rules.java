package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Adds modules to a test's map. */
final class Rules {
    private Rules() {}

    static void addStock(Path map, String module) throws IOException {
        Files.writeString(
                Files.createDirectories(map).resolve("map.toml"),
                "[[rules]]\nmodule = '" + module + "'\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    /** Assembles one of the modules in the tests' resources. */
    static void addWat(Path map, String name) throws IOException, InterruptedException {
        Path wat = Program.ROOT.resolve("hosts/minestom/src/test/resources/" + name + ".wat");
        try (Program wat2wasm = new Program(Files.createDirectories(map), List.of("wat2wasm", wat.toString()))) {
            assertEquals(0, wat2wasm.awaitExit());
        }
        addStock(map, name + ".wasm");
    }
}
