package dev.tussle.minestom;

import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Names;
import java.util.List;
import java.util.stream.Stream;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.packet.server.play.BlockChangePacket;
import net.minestom.server.tag.Tag;
import net.minestom.server.world.DimensionType;
import org.jspecify.annotations.Nullable;

/**
 * Shows and sets blocks for a while. The block that was there is kept in its chunk's tags, so a loader saves the two
 * together. For each y there is a list, such as {@code tussle:blocks/64}, whose strings are a block's x and z in the chunk and its state, with
 * spaces between them. A list is copied at each change, so one for a whole chunk would be slow.
 */
final class ChangedBlocks {
    private static final String KEY = "tussle:blocks/";

    private ChangedBlocks() {}

    static Block named(String id) {
        return Names.known(Block.fromKey(id), "block", id);
    }

    static void send(Instance world, BlockPlace at, @Nullable String block) {
        Block shown = block == null ? MinestomTerrain.blockAt(world, at.x(), at.y(), at.z()) : named(block);
        world.getChunkAt(at.x(), at.z())
                .sendPacketToViewers(new BlockChangePacket(new BlockVec(at.x(), at.y(), at.z()), shown));
    }

    static boolean place(Instance world, BlockPlace at, String id) {
        Block block = named(id);
        Chunk chunk = world.getChunkAt(at.x(), at.z());
        DimensionType dimension = world.getCachedDimensionType();
        if (chunk.isReadOnly() || at.y() < dimension.minY() || at.y() >= dimension.maxY()) {
            return false;
        }
        if (saved(chunk, at) == null) {
            Block old = world.getBlock(at.x(), at.y(), at.z());
            boolean holdsData =
                    old.hasNbt() || old.handler() != null || old.registry().isBlockEntity();
            if (holdsData || old.registry().hardness() < 0) {
                return false;
            }
            chunk.updateTag(
                    layer(at.y()),
                    all -> Stream.concat(all.stream(), Stream.of(column(at) + old.state()))
                            .toList());
        }
        world.setBlock(at.x(), at.y(), at.z(), block, false);
        return true;
    }

    static void restore(Instance world, BlockPlace at) {
        Chunk chunk = world.getChunkAt(at.x(), at.z());
        String saved = saved(chunk, at);
        if (saved != null) {
            String state = saved.substring(column(at).length());
            world.setBlock(at.x(), at.y(), at.z(), Names.known(Block.fromState(state), "block", state), false);
            List<String> left = chunk.getTag(layer(at.y())).stream()
                    .filter(other -> !other.equals(saved))
                    .toList();
            chunk.setTag(layer(at.y()), left.isEmpty() ? null : left);
        }
    }

    /** Puts back what was still changed when a chunk was saved. */
    static void restoreAll(Chunk chunk) {
        for (String key : chunk.tagHandler().asCompound().keySet()) {
            if (key.startsWith(KEY)) {
                int y = Integer.parseInt(key.substring(KEY.length()));
                for (String saved : chunk.getTag(layer(y))) {
                    String[] words = saved.split(" ", 3);
                    int x = chunk.getChunkX() * Chunk.CHUNK_SIZE_X + Integer.parseInt(words[0]);
                    int z = chunk.getChunkZ() * Chunk.CHUNK_SIZE_Z + Integer.parseInt(words[1]);
                    restore(chunk.getInstance(), new BlockPlace(x, y, z));
                }
            }
        }
    }

    private static @Nullable String saved(Chunk chunk, BlockPlace at) {
        String column = column(at);
        return chunk.getTag(layer(at.y())).stream()
                .filter(saved -> saved.startsWith(column))
                .findAny()
                .orElse(null);
    }

    private static Tag<List<String>> layer(int y) {
        return Tag.String(KEY + y).list().defaultValue(List.of());
    }

    private static String column(BlockPlace at) {
        return Math.floorMod(at.x(), Chunk.CHUNK_SIZE_X) + " " + Math.floorMod(at.z(), Chunk.CHUNK_SIZE_Z) + " ";
    }
}
