package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.destroystokyo.paper.event.player.PlayerPostRespawnEvent;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.kyori.adventure.bossbar.BossBar;
import net.kyori.adventure.text.Component;
import org.bukkit.command.Command;
import org.bukkit.command.CommandSender;
import org.bukkit.command.PluginIdentifiableCommand;
import org.bukkit.event.player.PlayerChangedWorldEvent;
import org.bukkit.event.player.PlayerCommandPreprocessEvent;
import org.bukkit.event.player.PlayerKickEvent;
import org.bukkit.event.player.PlayerQuitEvent;
import org.bukkit.event.player.PlayerQuitEvent.QuitReason;
import org.bukkit.event.player.PlayerRespawnEvent.RespawnReason;
import org.bukkit.plugin.Plugin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockbukkit.mockbukkit.MockBukkit;

/** Why players leave, what they see afterwards, and the commands that they type. */
class PlayersTest extends MockServer {
    @ParameterizedTest
    @CsvSource({
        "DISCONNECTED, false, quit",
        "TIMED_OUT, false, quit",
        "KICKED, false, kicked",
        "KICKED, true, shutdown",
        "DISCONNECTED, true, shutdown"
    })
    void aLeaveHasItsReason(QuitReason cause, boolean isStopping, String reason) throws IOException {
        startProbe();
        server.isStopping = isStopping;
        new PlayerQuitEvent(alex, Component.empty(), cause).callEvent();
        assertEquals(List.of("leave player health=20 reason=" + reason), seen("leave"));
    }

    @Test
    void theKickBeforeARestartIsAShutdown() throws IOException {
        startProbe();
        new PlayerKickEvent(alex, Component.empty(), Component.empty(), PlayerKickEvent.Cause.RESTART_COMMAND)
                .callEvent();
        new PlayerQuitEvent(alex, Component.empty(), QuitReason.KICKED).callEvent();
        assertEquals(List.of("leave player health=20 reason=shutdown"), seen("leave"));
    }

    @Test
    void disablingThePluginIsAShutdown() throws IOException {
        startMobs("rules.gone = { on = 'leave', if = \"reason == 'shutdown'\", do = [{ add_tag = 'excused' }] }");
        server.getPluginManager().disablePlugin(plugin);
        assertEquals(Set.of("excused"), alex.getScoreboardTags());
    }

    @Test
    void barsAreSentAgainAfterARespawnOrAChangeOfWorldInTheMap() throws Exception {
        startProbe();
        tell("boss_bar a player Bob 0.5");
        BossBar bar = alex.getBossBars().iterator().next();
        // Its constructor has grown since 1.21.4.
        var constructor = PlayerPostRespawnEvent.class.getConstructors()[0];
        Object[] arguments = {alex, alex.getLocation(), false, false, false, RespawnReason.DEATH};
        var respawn = (PlayerPostRespawnEvent)
                constructor.newInstance(Arrays.copyOf(arguments, constructor.getParameterCount()));
        for (var event : List.of(respawn, new PlayerChangedWorldEvent(alex, world))) {
            alex.hideBossBar(bar);
            event.callEvent();
            tick(1);
            assertEquals(Set.of(bar), alex.getBossBars());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/home, false",
        "/H bed, false",
        "/homes:home, false",
        "/homes:h, false",
        "/base, false",
        "/go, false",
        "/w2, false",
        "/warps:w2, false",
        "/house, true",
        "/other:house, true",
        "/unknown, true"
    })
    void aRuleOnACommandStopsItsAliases(String line, boolean isAllowed) throws IOException {
        startMobs("rules.tagged = { on = 'command', named = ['home', 'warp'], do = [{ cancel = true }] }");
        assertTrue(new PlayerCommandPreprocessEvent(alex, "/before").callEvent());
        Plugin homes = MockBukkit.createMockPlugin("Homes");
        Plugin warps = MockBukkit.createMockPlugin("Warps");
        var commands = server.getCommandMap();
        commands.register("homes", new Owned(homes, "home", "h", "house"));
        commands.getKnownCommands().put("house", new Owned(warps, "house"));
        commands.getKnownCommands().put("other:house", commands.getCommand("house"));
        // Each name of a Brigadier command is a command of its own, and only the first lists the others.
        commands.getKnownCommands().put("warp", new Owned(warps, "warp", "w2", "warps:w2"));
        List.of("w2", "warps:w2").forEach(name -> commands.getKnownCommands().put(name, new Owned(warps, name)));
        server.aliases.putAll(Map.of("base", new String[] {"homes:h base"}, "go", new String[] {"house", "w2 $1"}));
        commands.registerServerAliases();
        assertEquals(isAllowed, new PlayerCommandPreprocessEvent(alex, line).callEvent());
    }

    private static final class Owned extends Command implements PluginIdentifiableCommand {
        private final Plugin plugin;

        Owned(Plugin plugin, String name, String... aliases) {
            super(name, "", "", List.of(aliases));
            this.plugin = plugin;
        }

        @Override
        public Plugin getPlugin() {
            return plugin;
        }

        @Override
        public boolean execute(CommandSender sender, String label, String[] args) {
            return true;
        }
    }
}
