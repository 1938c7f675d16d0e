package dev.tussle.paper;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.bukkit.entity.Entity;
import org.bukkit.event.EventHandler;
import org.bukkit.event.Listener;
import org.bukkit.event.entity.FoodLevelChangeEvent;

/** The property {@code no_hunger}, which Minecraft does not have. It lasts until the player leaves the map. */
final class Hunger implements Listener {
    private final Set<UUID> spared = new HashSet<>();

    boolean isOff(Entity player) {
        return spared.contains(player.getUniqueId());
    }

    void setOff(Entity player, boolean off) {
        if (off) {
            spared.add(player.getUniqueId());
        } else {
            spared.remove(player.getUniqueId());
        }
    }

    @EventHandler(ignoreCancelled = true)
    void onFoodChange(FoodLevelChangeEvent event) {
        if (isOff(event.getEntity()) && event.getFoodLevel() < event.getEntity().getFoodLevel()) {
            event.setCancelled(true);
        }
    }
}
