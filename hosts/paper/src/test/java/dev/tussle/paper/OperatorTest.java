package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What an owner with no shell does through {@code /tussle}. */
@Timeout(120)
class OperatorTest extends MockServer {
    private static final String IMP = "Imp:\n  Type: ZOMBIE\n  Health: 33\n";

    @Test
    void aPackBesideThePluginIsImportedAndItsMistakeIsPlaced() throws IOException, InterruptedException {
        start("");
        Path mobs = Files.createDirectories(folder.resolveSibling("MythicMobs/Mobs"));
        Files.writeString(mobs.resolve("imp.yml"), IMP);
        alex.setOp(true);
        alex.performCommand("tussle import mythicmobs");
        assertTrue(awaitReply("To use it").contains("Made maps/mythicmobs. 1 of 1 mobs"));

        Files.writeString(folder.resolve("maps/mythicmobs/mobs/more.toml"), "[mobs.rat]\nhelth = 3\n");
        alex.performCommand("tussle check mythicmobs");
        String reply = awaitReply("would not load");
        assertTrue(reply.contains("more.toml:2"), reply);
    }

    @Test
    void argumentsAreCompletedForOperatorsAlone() throws IOException {
        start("");
        var commands = server.getCommandMap();
        assertNull(commands.tabComplete(alex, "tussle status "));
        alex.setOp(true);
        assertEquals(List.of("check"), commands.tabComplete(alex, "tussle CH"));
        assertEquals(List.of("world"), commands.tabComplete(alex, "tussle status "));
        assertEquals(List.of("mythicmobs"), commands.tabComplete(alex, "tussle import m"));
    }

    private String awaitReply(String end) throws InterruptedException {
        var reply = new StringBuilder();
        while (reply.indexOf(end) < 0) {
            Thread.sleep(20);
            tick(1);
            messages().forEach(message -> reply.append(message).append('\n'));
        }
        return reply.toString();
    }
}
