package dev.tussle.minestom;

import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Host;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.sound.Sound;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Entity;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/** Opens and shuts doors for mobs. */
final class Doors {
    private Doors() {}

    static boolean opensByHand(Block block) {
        return block.key().value().endsWith("_door") && !block.compare(Block.IRON_DOOR);
    }

    /** Opens the door at a place until the mob has passed. Returns whether there was one to open. */
    static boolean open(Entity mob, Point at, Host<Instance, Entity> host) {
        Instance world = mob.getInstance();
        BlockPlace place = new BlockPlace(at.blockX(), at.blockY(), at.blockZ());
        boolean hasOpened = !host.isTemporary(world, place) && swing(world, at, true);
        if (hasOpened) {
            host.holdDoor(mob, world, place, () -> swing(world, at, false));
        }
        return hasOpened;
    }

    private static boolean swing(Instance world, Point at, boolean isOpen) {
        Block door = MinestomTerrain.blockAt(world, at);
        String open = String.valueOf(isOpen);
        if (!opensByHand(door)
                || open.equals(door.getProperty("open"))
                || world.getChunkAt(at).isReadOnly()) {
            return false;
        }
        for (Point half : new Point[] {at, at.add(0, "lower".equals(door.getProperty("half")) ? 1 : -1, 0)}) {
            if (MinestomTerrain.blockAt(world, half).compare(door)) {
                world.setBlock(half, world.getBlock(half).withProperty("open", open), false);
            }
        }
        Key sound = Key.key(isOpen ? "block.wooden_door.open" : "block.wooden_door.close");
        world.getChunkAt(at)
                .getViewersAsAudience()
                .playSound(Sound.sound(sound, Sound.Source.BLOCK, 1, 1), at.x(), at.y(), at.z());
        return true;
    }
}
