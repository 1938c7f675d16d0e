package dev.tussle.paper;

import com.destroystokyo.paper.event.block.BlockDestroyEvent;
import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Host;
import java.util.List;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.BlockFace;
import org.bukkit.block.BlockState;
import org.bukkit.entity.Entity;
import org.bukkit.entity.FallingBlock;
import org.bukkit.event.Cancellable;
import org.bukkit.event.Event;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.block.Action;
import org.bukkit.event.block.BlockBreakEvent;
import org.bukkit.event.block.BlockBurnEvent;
import org.bukkit.event.block.BlockEvent;
import org.bukkit.event.block.BlockExplodeEvent;
import org.bukkit.event.block.BlockFadeEvent;
import org.bukkit.event.block.BlockFormEvent;
import org.bukkit.event.block.BlockFromToEvent;
import org.bukkit.event.block.BlockGrowEvent;
import org.bukkit.event.block.BlockMultiPlaceEvent;
import org.bukkit.event.block.BlockPistonEvent;
import org.bukkit.event.block.BlockPistonExtendEvent;
import org.bukkit.event.block.BlockPistonRetractEvent;
import org.bukkit.event.block.BlockPlaceEvent;
import org.bukkit.event.block.BlockSpreadEvent;
import org.bukkit.event.block.LeavesDecayEvent;
import org.bukkit.event.block.TNTPrimeEvent;
import org.bukkit.event.entity.EntityChangeBlockEvent;
import org.bukkit.event.entity.EntityExplodeEvent;
import org.bukkit.event.player.PlayerBucketEmptyEvent;
import org.bukkit.event.player.PlayerBucketFillEvent;
import org.bukkit.event.player.PlayerInteractEvent;
import org.bukkit.event.world.ChunkLoadEvent;
import org.bukkit.event.world.StructureGrowEvent;
import org.bukkit.inventory.ItemStack;
import org.bukkit.plugin.Plugin;

/** Keeps a block that is set for a while from being moved, changed, spread or turned into an item. */
final class BlockListener implements Listener {
    /** Each of these changes its own block and no other. */
    private static final List<Class<? extends BlockEvent>> CHANGES = List.of(
            BlockBurnEvent.class,
            BlockFadeEvent.class,
            BlockFormEvent.class,
            BlockGrowEvent.class,
            LeavesDecayEvent.class,
            TNTPrimeEvent.class);

    private static final List<BlockFace> SIDES =
            List.of(BlockFace.DOWN, BlockFace.UP, BlockFace.NORTH, BlockFace.SOUTH, BlockFace.EAST, BlockFace.WEST);

    private final Host<World, Entity> host;

    BlockListener(Host<World, Entity> host) {
        this.host = host;
    }

    /** Also puts back what a crash has left in the chunks that are loaded already. */
    void start(Plugin plugin) {
        var events = plugin.getServer().getPluginManager();
        events.registerEvents(this, plugin);
        for (var change : CHANGES) {
            events.registerEvent(change, this, EventPriority.LOW, (unused, event) -> onChange(event), plugin, true);
        }
        for (World world : plugin.getServer().getWorlds()) {
            for (var chunk : world.getLoadedChunks()) {
                TemporaryBlocks.restoreAll(chunk, host::attempt);
            }
        }
    }

    @EventHandler(priority = EventPriority.LOWEST)
    void onChunkLoad(ChunkLoadEvent event) {
        TemporaryBlocks.restoreAll(event.getChunk(), host::attempt);
    }

    /** The original comes back in place of the break. */
    @EventHandler(priority = EventPriority.HIGH, ignoreCancelled = true)
    void onBreak(BlockBreakEvent event) {
        Block block = event.getBlock();
        event.setCancelled(isTemporary(block) && host.undoBlock(block.getWorld(), place(block)));
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onPlace(BlockPlaceEvent event) {
        event.setCancelled(
                event instanceof BlockMultiPlaceEvent several
                        ? isAnyTemporary(several.getReplacedBlockStates())
                        : isTemporary(event.getBlock()));
    }

    /** Such as eating a cake or picking berries. */
    @EventHandler(priority = EventPriority.LOW)
    void onClick(PlayerInteractEvent event) {
        if (event.getAction() == Action.RIGHT_CLICK_BLOCK && isTemporary(event.getClickedBlock())) {
            event.setUseInteractedBlock(Event.Result.DENY);
        }
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onBucketFill(PlayerBucketFillEvent event) {
        event.setCancelled(isTemporary(event.getBlock()));
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onBucketEmpty(PlayerBucketEmptyEvent event) {
        event.setCancelled(isTemporary(event.getBlock()));
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onPush(BlockPistonExtendEvent event) {
        event.setCancelled(
                isTemporary(event.getBlock().getRelative(event.getDirection())) || moves(event, event.getBlocks()));
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onPull(BlockPistonRetractEvent event) {
        event.setCancelled(moves(event, event.getBlocks()));
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onFlow(BlockFromToEvent event) {
        event.setCancelled(isTemporary(event.getBlock()) || isTemporary(event.getToBlock()));
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onSpread(BlockSpreadEvent event) {
        event.setCancelled(isTemporary(event.getSource()) || isTemporary(event.getBlock()));
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onTreeGrow(StructureGrowEvent event) {
        event.setCancelled(isAnyTemporary(event.getBlocks()));
    }

    /** A block has lost its support, which may be away only for a while. */
    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onDestroy(BlockDestroyEvent event) {
        Block block = event.getBlock();
        event.setCancelled(isTemporary(block) || SIDES.stream().anyMatch(side -> isTemporary(block.getRelative(side))));
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onEntityChange(EntityChangeBlockEvent event) {
        Block block = event.getBlock();
        event.setCancelled(isTemporary(block));
        if (!(event.getEntity() instanceof FallingBlock falling)) {
            return;
        }
        boolean isLanding = event.getTo() == falling.getBlockData().getMaterial();
        if (!isLanding && isTemporary(block.getRelative(BlockFace.DOWN))) {
            event.setCancelled(true);
        } else if (isLanding
                && event.isCancelled()
                && falling.getDropItem()
                && event.getTo().isItem()) {
            // Paper would remove it with no drop.
            block.getWorld().dropItem(falling.getLocation(), ItemStack.of(event.getTo()));
        }
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onEntityExplode(EntityExplodeEvent event) {
        event.blockList().removeIf(this::isTemporary);
    }

    @EventHandler(priority = EventPriority.LOW, ignoreCancelled = true)
    void onBlockExplode(BlockExplodeEvent event) {
        event.blockList().removeIf(this::isTemporary);
    }

    private void onChange(Event event) {
        ((Cancellable) event).setCancelled(isTemporary(((BlockEvent) event).getBlock()));
    }

    private boolean moves(BlockPistonEvent piston, List<Block> moved) {
        return isTemporary(piston.getBlock())
                || moved.stream()
                        .anyMatch(block -> isTemporary(block) || isTemporary(block.getRelative(piston.getDirection())));
    }

    private boolean isAnyTemporary(List<BlockState> states) {
        return states.stream().anyMatch(state -> isTemporary(state.getBlock()));
    }

    /** The host is quick to ask, but does not know that a chunk's blocks came back when it last loaded. */
    private boolean isTemporary(Block block) {
        return host.isTemporary(block.getWorld(), place(block)) && TemporaryBlocks.isSet(block);
    }

    private static BlockPlace place(Block block) {
        return new BlockPlace(block.getX(), block.getY(), block.getZ());
    }
}
