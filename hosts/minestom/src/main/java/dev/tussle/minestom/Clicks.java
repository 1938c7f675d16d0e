package dev.tussle.minestom;

import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Host;
import java.util.List;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventListener;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.event.player.PlayerBlockPlaceEvent;
import net.minestom.server.event.player.PlayerEntityInteractEvent;
import net.minestom.server.event.player.PlayerUseItemEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.item.ItemStack;
import net.minestom.server.tag.Tag;

/**
 * Players' clicks on mobs, blocks and the air. In Minestom it is listeners that throw a snowball or drop a broken block, so
 * these run before every node, where cancelling still stops them.
 */
final class Clicks {
    /** A client that clicks a block with an item may then say that it has used the item too. */
    private static final Tag<BlockClick> LAST_BLOCK_CLICK = Tag.Transient("tussle:block_click");

    private final Host<Instance, Entity> host;

    private final List<EventListener<? extends Event>> listeners = List.of(
            EventListener.of(PlayerEntityInteractEvent.class, this::onEntity),
            EventListener.of(PlayerBlockInteractEvent.class, this::onBlock),
            EventListener.of(PlayerUseItemEvent.class, this::onAir),
            EventListener.of(
                    PlayerBlockBreakEvent.class,
                    event -> event.setCancelled(isTemporary(event.getInstance(), event.getBlockPosition()))),
            EventListener.of(
                    PlayerBlockPlaceEvent.class,
                    event -> event.setCancelled(isTemporary(event.getInstance(), event.getBlockPosition()))));

    Clicks(Host<Instance, Entity> host) {
        this.host = host;
        listeners.forEach(MinecraftServer.getGlobalEventHandler()::addListener);
    }

    void close() {
        listeners.forEach(MinecraftServer.getGlobalEventHandler()::removeListener);
    }

    /** Minestom's event cannot be cancelled. */
    private void onEntity(PlayerEntityInteractEvent event) {
        if (event.getHand() == PlayerHand.MAIN
                && event.getTarget() instanceof LivingEntity mob
                && !(mob instanceof Player)
                && !mob.isDead()) {
            ItemStack held = event.getPlayer().getItemInMainHand();
            host.reports().interact(mob, event.getPlayer(), detail -> Convert.item(held, detail));
        }
    }

    private void onBlock(PlayerBlockInteractEvent event) {
        if (event.getHand() == PlayerHand.MAIN) {
            Player player = event.getPlayer();
            boolean isAllowed = mayUse(player);
            player.setTag(LAST_BLOCK_CLICK, new BlockClick(player.getAliveTicks(), isAllowed));
            if (!isAllowed) {
                event.setBlockingItemUse(true);
                event.setCancelled(true);
                // The client has already taken a block that it meant to place.
                player.getInventory().update();
            }
        }
    }

    private void onAir(PlayerUseItemEvent event) {
        if (Shields.isLowered(event.getPlayer(), event.getItemStack())) {
            event.setCancelled(true);
        } else if (event.getHand() == PlayerHand.MAIN) {
            Player player = event.getPlayer();
            BlockClick last = player.getAndSetTag(LAST_BLOCK_CLICK, null);
            boolean isSameClick = last != null && player.getAliveTicks() <= last.tick + 1;
            event.setCancelled(!(isSameClick ? last.isAllowed : mayUse(player)));
        }
    }

    private boolean mayUse(Player player) {
        ItemStack held = player.getItemInMainHand();
        return held.isAir() || host.reports().use(player, detail -> Convert.item(held, detail));
    }

    private boolean isTemporary(Instance world, Point block) {
        return host.isTemporary(world, BlockPlace.of(Convert.vector(block)));
    }

    private record BlockClick(long tick, boolean isAllowed) {}
}
