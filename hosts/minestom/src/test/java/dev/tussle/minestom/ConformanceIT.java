package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import net.minestom.server.instance.Instance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The conformance suite, in a real server. */
class ConformanceIT {
    @Test
    void everyStepGoesAsInTheSimulatedWorld(@TempDir Path folder) throws Exception {
        conform(folder, "setup", ".");
        Instance world = TestServer.newWorld();
        for (int chunk = 0; chunk < 25; chunk++) {
            world.loadChunk(chunk / 5 - 2, chunk % 5 - 2).join();
        }
        try (Tussle tussle = Tussle.start(folder)) {
            // The server is ticking, so the driver must listen before the map gets its `load`.
            MinestomDriver driver = new MinestomDriver(folder, tussle, world);
            tussle.bind(world, "world");
            AtomicBoolean isOver = new AtomicBoolean();
            while (!isOver.get()) {
                TestServer.onTick(() -> isOver.set(driver.suite.tick()));
            }
            TestServer.onTick(driver::close);
        }
        conform(folder, "check", ".", "--game", "Minestom");
    }

    static void conform(Path folder, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("tussle.command"), "conform"));
        command.addAll(List.of(arguments));
        try (Program tussle = new Program(folder, command)) {
            assertEquals(0, tussle.awaitExit(), tussle::transcript);
            System.out.println(tussle.transcript());
        }
    }
}
