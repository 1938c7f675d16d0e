package dev.tussle.paper;

import com.destroystokyo.paper.event.entity.EntityAddToWorldEvent;
import com.destroystokyo.paper.event.entity.EntityRemoveFromWorldEvent;
import com.destroystokyo.paper.event.player.PlayerPostRespawnEvent;
import dev.tussle.Details.ItemDetail;
import dev.tussle.adapter.Host;
import dev.tussle.adapter.Names;
import io.papermc.paper.event.player.PlayerInventorySlotChangeEvent;
import org.bukkit.Bukkit;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Player;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.entity.CreatureSpawnEvent;
import org.bukkit.event.entity.EntityRemoveEvent;
import org.bukkit.event.player.PlayerChangedWorldEvent;
import org.bukkit.event.player.PlayerCommandPreprocessEvent;
import org.bukkit.event.player.PlayerJoinEvent;
import org.bukkit.event.player.PlayerKickEvent;
import org.bukkit.event.player.PlayerQuitEvent;
import org.bukkit.event.player.PlayerTeleportEvent;
import org.bukkit.event.world.WorldLoadEvent;
import org.bukkit.event.world.WorldSaveEvent;
import org.bukkit.event.world.WorldUnloadEvent;
import org.bukkit.inventory.ItemStack;

/** Tells the host which worlds, mobs and players there are, and what players gain and type. */
final class PresenceListener implements Listener {
    private final Host<World, Entity> host;
    private final Hunger hunger;

    PresenceListener(Host<World, Entity> host, Hunger hunger) {
        this.host = host;
        this.hunger = hunger;
    }

    @EventHandler(priority = EventPriority.LOWEST)
    void onWorldLoad(WorldLoadEvent event) {
        host.bind(event.getWorld(), event.getWorld().getName());
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    void onWorldUnload(WorldUnloadEvent event) {
        host.unbind(event.getWorld());
    }

    @EventHandler(priority = EventPriority.MONITOR)
    void onWorldSave(WorldSaveEvent event) {
        if (host.map(event.getWorld()) != null) {
            host.save();
        }
    }

    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onSpawn(CreatureSpawnEvent event) {
        String reason = switch (event.getSpawnReason()) {
            case SPAWNER_EGG, DISPENSE_EGG -> "egg";
            default -> Names.of(event.getSpawnReason());
        };
        World world = event.getEntity().getWorld();
        if (isRuledMob(event.getEntity(), world) && !host.reports().spawn(event.getEntity(), world, reason)) {
            event.setCancelled(true);
        }
    }

    /** Another plugin may cancel a spawn after modules have seen it, and Paper then reports no removal. */
    @EventHandler(priority = EventPriority.MONITOR)
    void onSpawnDecided(CreatureSpawnEvent event) {
        if (event.isCancelled()) {
            remove(event.getEntity(), event.getEntity().getWorld(), "cancelled");
        }
    }

    /** Catches the mobs that have no spawn event: from disk, from a new chunk or through a portal. */
    @EventHandler(priority = EventPriority.MONITOR)
    void onAdd(EntityAddToWorldEvent event) {
        if (isRuledMob(event.getEntity(), event.getWorld())
                && !event.getEntity().isDead()) {
            host.reports().spawn(event.getEntity(), event.getWorld(), "loaded");
        }
    }

    @EventHandler(priority = EventPriority.MONITOR)
    void onRemove(EntityRemoveEvent event) {
        String reason = switch (event.getCause()) {
            case UNLOAD, PLAYER_QUIT -> "unloaded";
            default -> "despawned";
        };
        remove(event.getEntity(), event.getEntity().getWorld(), reason);
    }

    /** A mob that is gone for good has been removed by now, so this one still exists somewhere. */
    @EventHandler(priority = EventPriority.MONITOR)
    void onUntrack(EntityRemoveFromWorldEvent event) {
        remove(event.getEntity(), event.getWorld(), "unloaded");
    }

    @EventHandler(priority = EventPriority.MONITOR)
    void onJoin(PlayerJoinEvent event) {
        host.reports().enter(event.getPlayer(), event.getPlayer().getWorld());
    }

    @EventHandler(priority = EventPriority.MONITOR)
    void onChangeWorld(PlayerChangedWorldEvent event) {
        host.reports().enter(event.getPlayer(), event.getPlayer().getWorld());
        host.showBarsAgain(event.getPlayer());
    }

    @EventHandler(priority = EventPriority.MONITOR)
    void onRespawn(PlayerPostRespawnEvent event) {
        host.reports().teleported();
        host.showBarsAgain(event.getPlayer());
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    void onTeleport(PlayerTeleportEvent event) {
        host.reports().teleported();
    }

    /** {@code /restart} kicks everyone before the server says that it is stopping. */
    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    void onKick(PlayerKickEvent event) {
        if (event.getCause() == PlayerKickEvent.Cause.RESTART_COMMAND) {
            host.reports().quit(event.getPlayer(), "shutdown");
        }
    }

    @EventHandler(priority = EventPriority.MONITOR)
    void onQuit(PlayerQuitEvent event) {
        String reason = event.getReason() == PlayerQuitEvent.QuitReason.KICKED ? "kicked" : "quit";
        host.reports().quit(event.getPlayer(), Bukkit.isStopping() ? "shutdown" : reason);
        hunger.setOff(event.getPlayer(), false);
    }

    @EventHandler(priority = EventPriority.MONITOR)
    void onSlotChange(PlayerInventorySlotChangeEvent event) {
        ItemStack before = event.getOldItemStack();
        ItemStack after = event.getNewItemStack();
        if (!after.isEmpty() && (!after.isSimilar(before) || after.getAmount() > before.getAmount())) {
            host.reports().gained(event.getPlayer(), () -> Convert.item(after, ItemDetail.WHOLE));
        }
    }

    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onCommand(PlayerCommandPreprocessEvent event) {
        event.setCancelled(host.commands().intercept(event.getPlayer(), event.getMessage()));
    }

    private boolean isRuledMob(Entity entity, World world) {
        return entity instanceof LivingEntity && !(entity instanceof Player) && host.map(world) != null;
    }

    private void remove(Entity entity, World world, String reason) {
        if (isRuledMob(entity, world)) {
            host.reports().remove(entity, world, reason);
        }
    }
}
