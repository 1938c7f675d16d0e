package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.destroystokyo.paper.event.block.BlockDestroyEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.bukkit.Bukkit;
import org.bukkit.ExplosionResult;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.block.Block;
import org.bukkit.block.BlockFace;
import org.bukkit.block.data.BlockData;
import org.bukkit.block.data.type.Slab;
import org.bukkit.entity.FallingBlock;
import org.bukkit.entity.Item;
import org.bukkit.event.Event;
import org.bukkit.event.block.BlockBreakEvent;
import org.bukkit.event.block.BlockBurnEvent;
import org.bukkit.event.block.BlockFadeEvent;
import org.bukkit.event.block.BlockFromToEvent;
import org.bukkit.event.block.BlockPistonExtendEvent;
import org.bukkit.event.block.BlockPistonRetractEvent;
import org.bukkit.event.block.BlockPlaceEvent;
import org.bukkit.event.block.BlockSpreadEvent;
import org.bukkit.event.entity.EntityChangeBlockEvent;
import org.bukkit.event.entity.EntityExplodeEvent;
import org.bukkit.event.world.ChunkLoadEvent;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.inventory.ItemStack;
import org.bukkit.persistence.PersistentDataType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A block that is set for a while: ice, in place of an upper slab. */
class BlocksTest extends MockServer {
    private Block ice;

    @BeforeEach
    void setTheBlock() throws IOException {
        startProbe();
        ice = world.getBlockAt(6, 64, 6);
        ice.setBlockData(Bukkit.createBlockData("minecraft:oak_slab[type=top]"), false);
        tell("set_block 6,64,6 minecraft:ice 100");
        assertEquals(Material.ICE, ice.getType());
    }

    @Test
    void itComesBackAsItWasAndLeavesNoRecord() {
        tick(100);
        assertRestored();
    }

    @Test
    void itComesBackWhenTheServerStops() {
        server.getPluginManager().disablePlugin(plugin);
        assertRestored();
    }

    @Test
    void itComesBackWhenItsChunkLoads() {
        world.unloadChunk(0, 0);
        tick(100);
        assertEquals(Material.ICE, ice.getType());
        new ChunkLoadEvent(world.getChunkAt(0, 0), false).callEvent();
        assertRestored();
    }

    @Test
    void afterACrashItComesBackAsThePluginStarts() {
        var data = ice.getChunk().getPersistentDataContainer();
        var onDisk = data.getAdapterContext().newPersistentDataContainer();
        data.copyTo(onDisk, true);
        server.getPluginManager().disablePlugin(plugin);
        onDisk.copyTo(data, true);
        ice.setType(Material.ICE);

        server.getPluginManager().enablePlugin(plugin);
        tick(1);
        assertRestored();
    }

    @Test
    void aSpoiltRecordDoesNotKeepItFromComingBack() {
        var data = ice.getChunk().getPersistentDataContainer();
        data.set(new NamespacedKey("tussle", "block/x"), PersistentDataType.STRING, "");
        assertEquals(
                1,
                warnings(() -> {
                            new ChunkLoadEvent(ice.getChunk(), false).callEvent();
                            tick(1);
                        })
                        .size());
        assertEquals(Slab.Type.TOP, ((Slab) ice.getBlockData()).getType());
    }

    @Test
    void breakingItBringsBackTheOriginalAndDropsNothing() {
        assertFalse(new BlockBreakEvent(ice, alex).callEvent());
        assertRestored();
        assertTrue(new BlockBreakEvent(ice, alex).callEvent());
    }

    @Test
    void nothingElseMovesOrChangesItUntilItIsOver() {
        Block west = ice.getRelative(BlockFace.WEST);
        Block piston = west.getRelative(BlockFace.WEST);
        Block above = ice.getRelative(BlockFace.UP);
        FallingBlock sand = world.createEntity(above.getLocation(), FallingBlock.class);
        sand.setBlockData(Material.SAND.createBlockData());
        BlockData air = Material.AIR.createBlockData();
        for (boolean isOver : List.of(false, true)) {
            List<Event> changes = List.of(
                    new BlockPistonExtendEvent(west, List.of(ice), BlockFace.EAST),
                    new BlockPistonExtendEvent(west, List.of(), BlockFace.EAST),
                    new BlockPistonExtendEvent(piston, List.of(west), BlockFace.EAST),
                    new BlockPistonRetractEvent(piston, List.of(ice), BlockFace.WEST),
                    new BlockFadeEvent(ice, ice.getState()),
                    new BlockBurnEvent(ice, west),
                    new BlockFromToEvent(ice, west),
                    new BlockFromToEvent(west, ice),
                    new BlockSpreadEvent(west, ice, west.getState()),
                    new BlockDestroyEvent(above, air, air, 0, true),
                    new EntityChangeBlockEvent(sand, above, air),
                    new BlockPlaceEvent(
                            ice, ice.getState(), west, ItemStack.of(Material.DIRT), alex, true, EquipmentSlot.HAND));
            changes.forEach(change -> assertEquals(isOver, change.callEvent(), change.getEventName()));

            List<Block> blown = new ArrayList<>(List.of(ice, west));
            new EntityExplodeEvent(alex, ice.getLocation(), blown, 1, ExplosionResult.DESTROY).callEvent();
            assertEquals(isOver ? List.of(ice, west) : List.of(west), blown);
            tick(100);
        }
    }

    @Test
    void anAnvilThatLandsInItsPlaceDropsAsAnItem() {
        FallingBlock anvil = world.createEntity(ice.getLocation(), FallingBlock.class);
        anvil.setBlockData(Material.ANVIL.createBlockData());
        anvil.setDropItem(true);
        assertFalse(new EntityChangeBlockEvent(anvil, ice, anvil.getBlockData()).callEvent());
        assertEquals(
                List.of(ItemStack.of(Material.ANVIL)),
                world.getEntitiesByClass(Item.class).stream()
                        .map(Item::getItemStack)
                        .toList());
    }

    @Test
    void bedrockStaysAndNoChestIsSet() {
        world.getBlockAt(3, 64, 3).setType(Material.BEDROCK);
        tell(
                "set_block 3,64,3 minecraft:ice 100",
                "set_block 4,64,3 minecraft:chest 100",
                "set_block 4,999,3 minecraft:ice 1");
        assertEquals(
                List.of(Material.BEDROCK, Material.AIR), List.of(world.getType(3, 64, 3), world.getType(4, 64, 3)));
    }

    private void assertRestored() {
        assertEquals(Slab.Type.TOP, ((Slab) ice.getBlockData()).getType());
        assertTrue(ice.getChunk().getPersistentDataContainer().isEmpty());
    }
}
