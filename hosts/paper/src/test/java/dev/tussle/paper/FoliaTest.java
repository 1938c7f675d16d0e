package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.util.List;
import net.bytebuddy.ByteBuddy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockbukkit.mockbukkit.MockBukkit;
import org.mockbukkit.mockbukkit.ServerMock;

/** A server that has the class by which plugins know Folia. */
@ExtendWith(NoSkips.class)
class FoliaTest {
    @AfterEach
    void unload() {
        MockBukkit.unmock();
    }

    @Test
    void thePluginSaysWhyAndTurnsItselfOff() throws Exception {
        var marker = new ByteBuddy()
                .subclass(Object.class)
                .name("io.papermc.paper.threadedregions.RegionizedServer")
                .make();
        ServerMock folia = new ByteBuddy()
                .subclass(Mocks.Server.class)
                .make()
                .include(marker)
                .load(getClass().getClassLoader())
                .getLoaded()
                .getConstructor()
                .newInstance();
        MockBukkit.mock(folia);

        List<String> errors = MockServer.logged("ERROR", () -> MockBukkit.load(TusslePlugin.class));
        assertEquals(1, errors.size());
        assertTrue(errors.getFirst().matches("Tussle does not run on Folia.*Use Paper.*"), errors.getFirst());
        var plugin = folia.getPluginManager().getPlugin("Tussle");
        assertFalse(plugin.isEnabled());
        folia.getScheduler().performTicks(2);
        assertFalse(Files.exists(plugin.getDataFolder().toPath().resolve("tussle.toml")));
    }
}
