package dev.tussle.paper;

import java.util.Collection;
import java.util.List;
import org.bukkit.Location;
import org.bukkit.Material;
import org.bukkit.block.BlockState;
import org.bukkit.block.data.BlockData;
import org.bukkit.util.BoundingBox;
import org.bukkit.util.VoxelShape;
import org.mockbukkit.mockbukkit.block.BlockMock;

/** A block that is a whole cube if it is solid, in the light of the open sky. */
final class MockBlock extends BlockMock {
    MockBlock(Material type, Location at) {
        super(type, at);
    }

    @Override
    public VoxelShape getCollisionShape() {
        return new VoxelShape() {
            @Override
            public Collection<BoundingBox> getBoundingBoxes() {
                return isSolid() ? List.of(new BoundingBox(0, 0, 0, 1, 1, 1)) : List.of();
            }

            @Override
            public boolean overlaps(BoundingBox other) {
                return getBoundingBoxes().stream().anyMatch(other::overlaps);
            }
        };
    }

    @Override
    public byte getLightLevel() {
        return (byte) (getWorld().getTime() < 13_000 ? 15 : 4);
    }

    @Override
    public BlockState getState(boolean useSnapshot) {
        return getState();
    }

    /** MockBukkit's would keep the old block's state. */
    @Override
    public void setBlockData(BlockData data, boolean applyPhysics) {
        if (applyPhysics) {
            throw new AssertionError("the plugin must set no physics going");
        }
        setType(data.getMaterial());
        super.setBlockData(data, false);
    }
}
