package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.mockbukkit.mockbukkit.MockBukkit;

/** The conformance suite, in MockBukkit. */
class ConformanceTest extends MockServer {
    /** The steps take about 1,500. */
    private static final int MOST_TICKS = 5000;

    /** The first step does that. */
    @Override
    void addPlayer() {}

    @Test
    void everyStepGoesAsInTheSimulatedWorld() throws Exception {
        Conform.run("setup", folder.toString());
        MockBukkit.createMockPlugin("LibsDisguises");
        var driver = new PaperDriver(plugin, world, () -> server.addPlayer(alex), alex::disconnect);
        alex.client = driver::shown;
        tick(1);
        for (int ticks = 0; !driver.tick(); ticks++) {
            assertTrue(ticks < MOST_TICKS);
            tick(1);
        }
        Conform.run("check", folder.toString());
    }
}
