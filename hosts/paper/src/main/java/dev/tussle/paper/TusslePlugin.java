package dev.tussle.paper;

import com.google.gson.JsonElement;
import dev.tussle.adapter.CustomEvent;
import dev.tussle.adapter.Host;
import java.util.List;
import org.bukkit.World;
import org.bukkit.command.Command;
import org.bukkit.command.CommandSender;
import org.bukkit.entity.Entity;
import org.bukkit.plugin.java.JavaPlugin;
import org.jspecify.annotations.Nullable;

/** Runs maps in a Paper server. Call its methods on the main thread. */
public class TusslePlugin extends JavaPlugin {
    /** Null until the server's first tick. */
    private @Nullable Host<World, Entity> host;

    @Override
    public void onEnable() {
        if (isFolia()) {
            getSLF4JLogger()
                    .error("Tussle does not run on Folia, because a map's rules need all its mobs and players on one"
                            + " thread. Use Paper, or remove Tussle from the plugins folder.");
            getServer().getPluginManager().disablePlugin(this);
            return;
        }
        // By the first tick every plugin has added its recipes, which modules read as they start.
        getServer().getScheduler().runTask(this, this::start);
    }

    @Override
    public void onDisable() {
        if (host != null) {
            host.close();
            host = null;
        }
    }

    /** Sends a custom event to the modules of a world's map. Theirs arrive as {@link TussleCustomEvent}. */
    public void sendCustom(
            World world, String name, JsonElement data, @Nullable Entity entity, @Nullable Entity attacker) {
        if (host != null) {
            host.reports().custom(new CustomEvent<>(world, name, data, entity, attacker));
        }
    }

    @Override
    public boolean onCommand(CommandSender sender, Command command, String label, String[] args) {
        if (host != null) {
            host.operate(String.join(" ", args), sender);
        }
        return true;
    }

    @Override
    public List<String> onTabComplete(CommandSender sender, Command command, String label, String[] args) {
        return host == null ? List.of() : host.complete(String.join(" ", args));
    }

    /** Folia refuses the plugin itself, unless someone has marked it as fit. Its forks have other names, but this class. */
    private boolean isFolia() {
        try {
            getServer().getClass().getClassLoader().loadClass("io.papermc.paper.threadedregions.RegionizedServer");
            return true;
        } catch (ClassNotFoundException paper) {
            return false;
        }
    }

    private void start() {
        Hunger hunger = new Hunger();
        Flags flags = new Flags();
        EffectHits hits = new EffectHits();
        Disguises disguises = new Disguises(getSLF4JLogger());
        PaperScreens screens = new PaperScreens(this);
        PaperActions actions = new PaperActions(screens, hunger, flags, hits, disguises, () -> host);
        host = Host.start(getDataFolder().toPath(), new PaperGame(hunger), actions, getSLF4JLogger());
        SavedMobs savedMobs = new SavedMobs(host, this, flags, disguises);
        var listeners = List.of(
                new CombatListener(host, hits),
                new ConversionListener(host, savedMobs),
                new PresenceListener(host, hunger),
                new ClickListener(host),
                new ShotListener(host),
                new FlagListener(flags),
                savedMobs,
                hits,
                screens,
                new Absorption(),
                hunger);
        for (var listener : listeners) {
            getServer().getPluginManager().registerEvents(listener, this);
        }
        new BlockListener(host).start(this);
        for (World world : getServer().getWorlds()) {
            world.getLivingEntities().forEach(savedMobs::load);
            host.bind(world, world.getName());
        }
        getServer().getScheduler().runTaskTimer(this, host::tick, 1, 1);
        getServer().getScheduler().runTaskTimer(this, flags::tick, 1, 1);
    }
}
