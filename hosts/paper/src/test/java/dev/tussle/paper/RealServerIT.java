package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The conformance suite, in a real Paper server with a real client. */
class RealServerIT {
    static final Path CLASSES = Path.of("target", "test-classes");

    @Test
    @EnabledIfSystemProperty(
            named = "paper.jar",
            matches = ".+",
            disabledReason = "it needs -Dpaper.jar and -Dpaper.eula")
    void everyStepGoesAsInTheSimulatedWorld(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        String eula = System.getProperty("paper.eula");
        assertNotNull(eula, "give -Dpaper.eula=PATH, an eula.txt in which you have accepted Minecraft's EULA");
        Path modules = Path.of(System.getProperty("tussle.root"), "hosts/minestom/bot/node_modules");
        assertTrue(Files.exists(modules), "run `npm ci` in " + modules.getParent());
        Files.copy(Path.of(eula), folder.resolve("eula.txt"));
        install(folder);

        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path log = folder.resolve("console.log");
        var command = new ProcessBuilder(
                java.toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-jar",
                Path.of(System.getProperty("paper.jar")).toAbsolutePath().toString(),
                "--nogui",
                "--port",
                freePort());
        command.environment().put("NODE_PATH", modules.toString());
        Process server = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertTrue(server.waitFor(10, TimeUnit.MINUTES), "the suite did not end: see " + log);
            assertEquals(0, server.exitValue(), "the server failed: see " + log);
        } finally {
            server.destroyForcibly();
        }
        System.out.println("The server's log is " + log + ", which is kept if the test fails");
        Conform.run("check", folder.resolve("plugins/Tussle").toString());
    }

    private static void install(Path folder) throws Exception {
        Path files = CLASSES.resolve("server");
        try (Stream<Path> all = Files.walk(files)) {
            for (Path file : all.skip(1).toList()) {
                Files.copy(file, folder.resolve(files.relativize(file)));
            }
        }
        Path plugins = folder.resolve("plugins");
        Files.copy(Path.of(System.getProperty("tussle.plugin")), plugins.resolve("tussle.jar"));
        String[] packing = {
            "-cf",
            plugins.resolve("driver.jar").toString(),
            "-C",
            CLASSES.toString(),
            "dev",
            "-C",
            CLASSES.toString(),
            "me",
            "-C",
            CLASSES.resolve("driver").toString(),
            "plugin.yml"
        };
        assertEquals(0, ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, packing));
        Conform.run("setup", plugins.resolve("Tussle").toString());
    }

    private static String freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return String.valueOf(socket.getLocalPort());
        }
    }
}
