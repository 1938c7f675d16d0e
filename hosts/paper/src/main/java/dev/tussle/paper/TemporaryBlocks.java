package dev.tussle.paper;

import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Names;
import java.util.function.BiConsumer;
import org.bukkit.Bukkit;
import org.bukkit.Chunk;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.TileState;
import org.bukkit.block.data.BlockData;
import org.bukkit.inventory.InventoryHolder;
import org.bukkit.persistence.PersistentDataType;
import org.jspecify.annotations.Nullable;

/**
 * Blocks that are shown or set for a while. The original of a set one is kept in its chunk's own data, so no crash can
 * save the one without the other.
 */
final class TemporaryBlocks {
    private static final String ORIGINAL = "block/";

    private TemporaryBlocks() {}

    /** With no name it sends the real block. */
    static void send(World world, BlockPlace at, @Nullable String name) {
        BlockData shown = name == null ? null : data(name);
        if (PaperTerrain.isWithinHeight(world, at.y())) {
            Block block = PaperTerrain.blockAt(world, at);
            for (var player : world.getPlayersSeeingChunk(at.x() >> 4, at.z() >> 4)) {
                player.sendBlockChange(block.getLocation(), shown == null ? block.getBlockData() : shown);
                if (shown == null && block.getState() instanceof TileState contents) {
                    // The client has forgotten such things as a sign's text.
                    player.sendBlockUpdate(block.getLocation(), contents);
                }
            }
        }
    }

    /** Returns false if what is there must not be replaced. */
    static boolean place(World world, BlockPlace at, String name) {
        BlockData data = data(name);
        if (data.createBlockState() instanceof InventoryHolder) {
            throw new IllegalArgumentException("`" + name + "` holds items, which would be lost with it");
        }
        if (!PaperTerrain.isWithinHeight(world, at.y())) {
            return false;
        }
        Block block = PaperTerrain.blockAt(world, at);
        if (!isSet(block)) {
            if (block.getType().getHardness() < 0 || block.getState(false) instanceof TileState) {
                return false;
            }
            block.getChunk()
                    .getPersistentDataContainer()
                    .set(
                            key(block),
                            PersistentDataType.STRING,
                            block.getBlockData().getAsString());
        }
        block.setBlockData(data, false);
        return true;
    }

    static boolean isSet(Block block) {
        return block.getChunk().getPersistentDataContainer().has(key(block), PersistentDataType.STRING);
    }

    static void restore(Block block) {
        String original = SavedData.get(block.getChunk(), key(block), PersistentDataType.STRING);
        if (original != null) {
            block.setBlockData(Bukkit.createBlockData(original), false);
            block.getChunk().getPersistentDataContainer().remove(key(block));
        }
    }

    /** Each block is one attempt, so that a spoilt entry does not keep the others from coming back. */
    static void restoreAll(Chunk chunk, BiConsumer<String, Runnable> attempt) {
        for (String place :
                SavedData.all(chunk, ORIGINAL, PersistentDataType.STRING).keySet()) {
            attempt.accept("putting back a block", () -> {
                String[] axes = place.split("/", 3);
                restore(chunk.getBlock(
                        Integer.parseInt(axes[0]), Integer.parseInt(axes[1]), Integer.parseInt(axes[2])));
            });
        }
    }

    private static NamespacedKey key(Block block) {
        return SavedData.key(ORIGINAL + (block.getX() & 15) + "/" + block.getY() + "/" + (block.getZ() & 15));
    }

    private static BlockData data(String name) {
        Material type = Convert.find(Registry.MATERIAL, "block", name);
        if (!type.isBlock()) {
            throw Names.unknown("block", name);
        }
        return type.createBlockData();
    }
}
