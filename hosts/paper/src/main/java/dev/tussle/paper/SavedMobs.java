package dev.tussle.paper;

import com.destroystokyo.paper.event.entity.EntityAddToWorldEvent;
import dev.tussle.adapter.Host;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Player;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.plugin.Plugin;

/** Gives a mob that loads, or has a new body, what the game does not keep: flags, added attributes and its disguise. */
final class SavedMobs implements Listener {
    private final Host<World, Entity> host;
    private final Plugin plugin;
    private final Flags flags;
    private final Disguises disguises;

    SavedMobs(Host<World, Entity> host, Plugin plugin, Flags flags, Disguises disguises) {
        this.host = host;
        this.plugin = plugin;
        this.flags = flags;
        this.disguises = disguises;
    }

    void load(LivingEntity mob) {
        if (mob instanceof Player || mob.getPersistentDataContainer().isEmpty()) {
            return;
        }
        host.attempt("loading a mob's flags", () -> flags.load(mob));
        host.attempt("loading a mob's attributes", () -> Attributes.load(mob));
        if (Disguises.isSaved(mob)) {
            // A disguise has the mob sent to players anew, which must wait until the game has finished adding it.
            plugin.getServer().getScheduler().runTask(plugin, () -> {
                if (mob.isValid()) {
                    host.attempt("loading a mob's disguise", () -> disguises.load(mob));
                }
            });
        }
    }

    /** Call it before the new body enters the world. */
    void inherit(Entity old, Entity body) {
        host.attempt("passing on a mob's flags", () -> flags.inherit(old, body));
        Disguises.inherit(old, body);
    }

    @EventHandler(priority = EventPriority.LOWEST)
    void onAdd(EntityAddToWorldEvent event) {
        if (event.getEntity() instanceof LivingEntity mob) {
            load(mob);
        }
    }
}
