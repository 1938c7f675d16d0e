package dev.tussle.adapter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tussle.Vector;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class WallsTest {
    private static final Box SLAB = new Box(0, 0, 0, 1, 0.5, 1);
    private static final Box POST = new Box(0.375, 0, 0.375, 0.625, 1, 0.625);

    private final Map<BlockPlace, Box> blocks = new HashMap<>();

    /** Nothing is loaded from x = 32 on. */
    @SuppressWarnings("unchecked")
    private final Walls<String> walls = new Walls<String>(
            answering(Game.class, arguments -> ((Vector) arguments[1]).x() < 32),
            answering(Terrain.class, at -> blocks.get(new BlockPlace((int) at[1], (int) at[2], (int) at[3]))));

    @Test
    void theWallIsWhereSmallStepsFirstMeetABlock() {
        Random random = new Random(18);
        for (int made = 0; made < 400; made++) {
            blocks.put(BlockPlace.of(somewhere(random)), new Box[] {Box.FULL, SLAB, POST}[made % 3]);
        }
        int hits = 0;
        for (int line = 0; line < 500; line++) {
            Vector from = somewhere(random);
            Vector to = somewhere(random);
            double wall = walls.distance("", from, to);
            double length = from.distance(to);
            Vector way = to.plus(from.times(-1)).times(1 / length);
            for (double gone = 0; gone < Math.min(wall, length) - 1e-6; gone += 0.02) {
                assertTrue(!isInABlock(from.plus(way.times(gone))), from + " to " + to);
            }
            if (wall != Walls.NONE) {
                assertTrue(wall <= length && isInABlock(from.plus(way.times(wall + 1e-7))), from + " to " + to);
                hits++;
            }
        }
        assertTrue(hits > 100 && hits < 400, hits + " lines met a wall");
    }

    @Test
    void aLineMayRunAlongAFloorAndStartOrEndOnIt() {
        for (int x = 0; x < 4; x++) {
            blocks.put(new BlockPlace(x, 63, 0), Box.FULL);
        }
        assertEquals(Walls.NONE, walls.distance("", new Vector(0, 64, 0.5), new Vector(3, 64, 0.5)));
        assertEquals(Walls.NONE, walls.distance("", new Vector(0, 66, 0.5), new Vector(3, 64, 0.5)));
        assertEquals(Walls.NONE, walls.distance("", new Vector(0, 64, 0.5), new Vector(3, 66, 0.5)));
        assertEquals(0, walls.distance("", new Vector(1.5, 63.5, 0.5), new Vector(1.5, 63.5, 0.5)));
    }

    @Test
    void whatIsNotLoadedIsUnknownUnlessAWallComesFirst() {
        blocks.put(new BlockPlace(30, 1, 0), Box.FULL);
        assertEquals(Walls.UNKNOWN, walls.distance("", new Vector(20, 0.5, 0.5), new Vector(40, 0.5, 0.5)));
        assertEquals(10, walls.distance("", new Vector(20, 1.5, 0.5), new Vector(40, 1.5, 0.5)));
    }

    private boolean isInABlock(Vector point) {
        BlockPlace at = BlockPlace.of(point);
        Box box = blocks.get(at);
        Vector in = point.plus(at.corner().times(-1));
        return box != null
                && in.x() >= box.minX()
                && in.x() < box.maxX()
                && in.y() < box.maxY()
                && in.z() >= box.minZ()
                && in.z() < box.maxZ();
    }

    private static Vector somewhere(Random random) {
        return new Vector(random.nextDouble(-8, 8), random.nextDouble(-8, 8), random.nextDouble(-8, 8));
    }

    /** Every method gives the same sort of answer. */
    private static <T> T answering(Class<T> type, Function<Object[], Object> answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> answer.apply(arguments)));
    }
}
