package dev.tussle.minestom;

import java.util.Collection;
import java.util.OptionalDouble;
import java.util.Set;
import net.minestom.server.collision.BoundingBox;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.pathfinding.PNode;
import net.minestom.server.entity.pathfinding.generators.GroundNodeGenerator;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/** Finds paths in which a chunk that is not loaded is a wall. Minestom's own throws when it nears one. */
final class LoadedGround extends GroundNodeGenerator {
    @Override
    public Collection<? extends PNode> getWalkable(
            Block.Getter blocks, Set<PNode> visited, PNode current, Point goal, BoundingBox box) {
        return super.getWalkable(loaded(blocks), visited, current, goal, box);
    }

    @Override
    public OptionalDouble gravitySnap(Block.Getter blocks, double x, double y, double z, BoundingBox box, double fall) {
        return super.gravitySnap(loaded(blocks), x, y, z, box, fall);
    }

    private static Block.Getter loaded(Block.Getter blocks) {
        return blocks instanceof Instance world ? (x, y, z, _) -> MinestomTerrain.blockAt(world, x, y, z) : blocks;
    }
}
