package dev.tussle.paper;

import com.destroystokyo.paper.entity.Pathfinder;
import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Host;
import java.util.List;
import org.bukkit.Location;
import org.bukkit.Sound;
import org.bukkit.SoundCategory;
import org.bukkit.Tag;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.BlockFace;
import org.bukkit.block.data.Bisected;
import org.bukkit.block.data.type.Door;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Mob;
import org.bukkit.event.entity.EntityInteractEvent;
import org.jspecify.annotations.Nullable;

/** Opens and shuts doors for mobs: those through which the game finds paths, which are of wood or copper. */
final class Doors {
    /** From a mob's side to the middle of a door's block. The host shuts a door that is a little further away. */
    private static final double REACH = 1;

    private Doors() {}

    /** Opens a door that is next on a mob's path or, as it may hang on the far side, in the mob's own block. */
    static void openAhead(Mob mob, Host<World, Entity> host) {
        Pathfinder.PathResult path = mob.getPathfinder().getCurrentPath();
        Location next = path == null ? null : path.getNextPoint();
        if (next == null) {
            return;
        }
        open(mob, mob.getLocation().add(0, 0.5, 0).getBlock(), host);
        double distance = Math.hypot(next.getBlockX() + 0.5 - mob.getX(), next.getBlockZ() + 0.5 - mob.getZ());
        if (distance <= mob.getWidth() / 2 + REACH && Convert.isLoaded(mob.getWorld(), Convert.vector(next))) {
            open(mob, next.getBlock(), host);
        }
    }

    /** Other plugins are asked as they are for a villager. */
    private static void open(Mob mob, Block block, Host<World, Entity> host) {
        Door door = door(block);
        if (door == null || door.isOpen()) {
            return;
        }
        BlockPlace at = new BlockPlace(block.getX(), block.getY(), block.getZ());
        if (!host.isTemporary(block.getWorld(), at) && new EntityInteractEvent(mob, block).callEvent()) {
            swing(block, true);
            host.holdDoor(mob, block.getWorld(), at, () -> swing(block, false));
        }
    }

    /** A door that redstone has come to hold open stays so. */
    private static void swing(Block block, boolean isOpen) {
        Door door = door(block);
        if (door == null || door.isOpen() == isOpen || (!isOpen && door.isPowered())) {
            return;
        }
        BlockFace other = door.getHalf() == Bisected.Half.BOTTOM ? BlockFace.UP : BlockFace.DOWN;
        for (Block half : List.of(block, block.getRelative(other))) {
            Door data = door(half);
            if (data != null) {
                data.setOpen(isOpen);
                half.setBlockData(data, false);
            }
        }
        Sound sound = isOpen ? Sound.BLOCK_WOODEN_DOOR_OPEN : Sound.BLOCK_WOODEN_DOOR_CLOSE;
        block.getWorld().playSound(block.getLocation(), sound, SoundCategory.BLOCKS, 1, 1);
    }

    private static @Nullable Door door(Block block) {
        return Tag.MOB_INTERACTABLE_DOORS.isTagged(block.getType()) && block.getBlockData() instanceof Door door
                ? door
                : null;
    }
}
