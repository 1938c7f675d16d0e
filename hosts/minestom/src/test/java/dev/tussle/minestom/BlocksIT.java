package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.anvil.AnvilLoader;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A block that a rule has set for a while always gives way to the old one. */
class BlocksIT extends SteppedWorld {
    private static final BlockVec AT = new BlockVec(-3, 64, -18);
    private static final String SET = "set_block -2.5,64.5,-17.5 minecraft:ice 600";
    private static final Block STAIRS = Block.OAK_STAIRS.withProperty("facing", "east");

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itComesBackAfterACrash(boolean loadsBeforeTussleStarts) throws Exception {
        Probe probe = new Probe(this);
        world.setBlock(AT, STAIRS);
        probe.tell(SET, "set_block -2.5,64.5,-17.5 minecraft:stone 300");
        Path saved = folder.resolve("world");
        ((InstanceContainer) world).setChunkLoader(new AnvilLoader(saved));
        world.saveChunkToStorage(world.getChunkAt(AT)).join();
        tussle.close();

        // What was saved is all that a crash leaves.
        InstanceContainer after = MinecraftServer.getInstanceManager().createInstanceContainer(new AnvilLoader(saved));
        if (loadsBeforeTussleStarts) {
            after.loadChunk(AT).join();
            assertEquals(Block.STONE, after.getBlock(AT));
        }
        tussle = Tussle.start(folder);
        after.loadChunk(AT).join();
        // Minestom tells of a loaded chunk on another thread.
        for (int wait = 0; wait < 3000 && !after.getBlock(AT).equals(STAIRS); wait++) {
            Thread.sleep(10);
        }
        assertEquals(STAIRS, after.getBlock(AT));
    }

    @Test
    void aProjectileThatHoversClimbsAStepAndEndsAtATallWall() throws Exception {
        Probe probe = new Probe(this);
        for (int x = 13; x < 24; x++) {
            world.setBlock(x, 64, 12, Block.STONE);
        }
        for (int y = 65; y < 72; y++) {
            world.setBlock(18, y, 12, Block.STONE);
        }
        List<String> said = new ArrayList<>();
        world.eventNode()
                .addListener(
                        TussleCustomEvent.class, event -> said.add(event.data().getAsString()));
        probe.tell("projectile 10.2,64.5,12.2 0.5,0,0 200 player hover=0.5");
        pass(30);
        // The probe rounds the place, which is 17.7, 65.5, 12.2.
        assertEquals(
                List.of("18,66,12 wall"),
                said.stream()
                        .filter(line -> line.startsWith("projectile"))
                        .map(line -> line.replaceAll(".* at=(\\S+).* reason=(\\S+).*", "$1 $2"))
                        .toList());
    }

    @Test
    void itComesBackWhenItsMapCloses() throws Exception {
        Probe probe = new Probe(this);
        probe.tell(SET);
        assertEquals(Block.ICE, world.getBlock(AT));
        tussle.host().unbind(world);
        assertEquals(Block.AIR, world.getBlock(AT));
    }

    @Test
    void aLongerOneShowsAgainAfterAShorterOne() throws Exception {
        Probe probe = new Probe(this);
        probe.tell("set_block -2.5,64.5,-17.5 minecraft:ice 10", "set_block -2.5,64.5,-17.5 minecraft:stone 5");
        pass(4);
        assertEquals(Block.STONE, world.getBlock(AT));
        pass(1);
        assertEquals(Block.ICE, world.getBlock(AT));
        pass(5);
        assertEquals(Block.AIR, world.getBlock(AT));
    }

    @Test
    void playersCannotBreakItAndBedrockIsSpared() throws Exception {
        Probe probe = new Probe(this);
        world.setBlock(AT.add(1, 0, 0), Block.BEDROCK);
        probe.tell(SET, "set_block -1.5,64.5,-17.5 minecraft:ice 600");
        assertEquals(Block.BEDROCK, world.getBlock(AT.add(1, 0, 0)));
        assertFalse(world.breakBlock(alex, AT, BlockFace.TOP));
        assertTrue(world.breakBlock(alex, AT.sub(0, 1, 0), BlockFace.TOP));
    }
}
