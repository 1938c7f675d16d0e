package dev.tussle.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tussle.Effect;
import dev.tussle.EntityId;
import dev.tussle.Vector;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

class AgendaTest {
    @Test
    void aBacklogDropsCosmeticsAndNothingElse() {
        Agenda agenda = new Agenda(new Warnings(NOPLogger.NOP_LOGGER));
        AtomicInteger burns = new AtomicInteger();
        AtomicInteger sparks = new AtomicInteger();
        for (int count = 0; count < 100_000; count++) {
            agenda.add("map", new Effect.Particle("flame", new Vector(0, 0, 0), 1, 0), sparks::incrementAndGet);
            agenda.add("map", new Effect.Ignite(EntityId.of(count), 20), burns::incrementAndGet);
        }
        agenda.run();
        assertTrue(burns.get() < 100_000, "some wait for later ticks");
        while (!agenda.isEmpty()) {
            agenda.run();
        }
        assertEquals(100_000, burns.get());
        assertEquals(4096, sparks.get());
    }
}
