package dev.tussle.paper;

import dev.tussle.adapter.Host;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.bukkit.Bukkit;
import org.bukkit.GameMode;
import org.bukkit.World;
import org.bukkit.entity.ArmorStand;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Player;
import org.bukkit.event.Event;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.player.PlayerInteractAtEntityEvent;
import org.bukkit.event.player.PlayerInteractEntityEvent;
import org.bukkit.event.player.PlayerInteractEvent;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.inventory.ItemStack;

/**
 * Reports right clicks. A client tries one click on the mob or block, then on the air, and then again with the off hand.
 * So when the rules cancel one try, the rest of that tick's are cancelled too.
 */
final class ClickListener implements Listener {
    private final Host<World, Entity> host;

    // The players who have used an item, and who have had a click cancelled, in the tick.
    private final Set<UUID> users = new HashSet<>();
    private final Set<UUID> refused = new HashSet<>();
    private int tick;

    ClickListener(Host<World, Entity> host) {
        this.host = host;
    }

    /** Up to 1.21.11 Paper has two events for most clicks, and this hears the second. Later it has only the first. */
    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onInteract(PlayerInteractEntityEvent event) {
        if (!(event.getRightClicked() instanceof ArmorStand)) {
            interact(event);
        }
    }

    /** An armour stand has only the first in any version. */
    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onInteractAt(PlayerInteractAtEntityEvent event) {
        if (event.getRightClicked() instanceof ArmorStand) {
            interact(event);
        }
    }

    /** A click on the air counts as cancelled from the start, so only the item's own result is of use. */
    @EventHandler(priority = EventPriority.HIGHEST)
    void onUse(PlayerInteractEvent event) {
        Player player = event.getPlayer();
        if (!event.getAction().isRightClick() || event.useItemInHand() == Event.Result.DENY || !isRuled(player)) {
            return;
        }
        ItemStack held = event.getItem();
        boolean isReported = !isRefused(player)
                && event.getHand() == EquipmentSlot.HAND
                && held != null
                && !held.isEmpty()
                && users.add(player.getUniqueId());
        if (isReported && !host.reports().use(player, detail -> Convert.item(held, detail))) {
            refused.add(player.getUniqueId());
        }
        if (isRefused(player)) {
            event.setCancelled(true);
        }
    }

    private void interact(PlayerInteractEntityEvent event) {
        Player player = event.getPlayer();
        Entity mob = event.getRightClicked();
        if (!(mob instanceof LivingEntity) || mob instanceof Player || mob.isDead() || !isRuled(player)) {
            return;
        }
        ItemStack held = player.getInventory().getItemInMainHand();
        boolean isReported = !isRefused(player) && event.getHand() == EquipmentSlot.HAND;
        if (isReported
                && !host.reports()
                        .interact(mob, player, detail -> held.isEmpty() ? null : Convert.item(held, detail))) {
            refused.add(player.getUniqueId());
        }
        event.setCancelled(isRefused(player));
    }

    private boolean isRuled(Player player) {
        return player.getGameMode() != GameMode.SPECTATOR && host.map(player.getWorld()) != null;
    }

    private boolean isRefused(Player player) {
        if (tick != Bukkit.getCurrentTick()) {
            tick = Bukkit.getCurrentTick();
            users.clear();
            refused.clear();
        }
        return refused.contains(player.getUniqueId());
    }
}
