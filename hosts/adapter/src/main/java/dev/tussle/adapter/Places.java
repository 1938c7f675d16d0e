package dev.tussle.adapter;

import dev.tussle.Answer;
import dev.tussle.Question;
import dev.tussle.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers the rules' questions about a world. It loads no chunk. */
final class Places<W> {
    /** The question whose answer is in the event's list of nearby entities. */
    static final String NEARBY = "nearby";

    private static final int DAY_TICKS = 24_000;

    /** How far up and down the ground is looked for. */
    private static final int GROUND_REACH = 16;

    final Walls<W> walls;

    private final Game<W, ?> game;
    private final @Nullable Terrain<W> terrain;

    Places(Game<W, ?> game) {
        this.game = game;
        this.terrain = game.terrain();
        this.walls = new Walls<>(game, terrain);
    }

    List<Answer> answers(@Nullable W world, List<Question> questions) {
        return questions.stream()
                .map(question -> new Answer(question, world == null ? null : value(world, question)))
                .toList();
    }

    private @Nullable Object value(W world, Question question) {
        Vector position = question.position();
        if (!Names.isInBounds(position)) {
            return null;
        } else if (question.about().equals(NEARBY)) {
            return true;
        } else if (terrain == null) {
            return null;
        }
        return switch (question.about()) {
            case "time" -> (double) Math.floorMod(terrain.time(world), DAY_TICKS);
            case "weather" -> terrain.weather(world);
            default -> game.isLoaded(world, position) ? ofBlocks(world, question, terrain) : null;
        };
    }

    private @Nullable Object ofBlocks(W world, Question question, Terrain<W> terrain) {
        BlockPlace at = BlockPlace.of(question.position());
        return switch (question.about()) {
            case "block" -> terrain.block(world, at);
            case "solid" -> terrain.collision(world, at.x(), at.y(), at.z()) != null;
            case "light" -> (double) terrain.light(world, at);
            case "sky" -> terrain.isUnderSky(world, at);
            case "ground" -> ground(world, question.position(), terrain);
            case "biome" -> terrain.biome(world, at);
            case "is_clear" -> question.to() == null ? null : isClear(world, question.position(), question.to());
            default -> null;
        };
    }

    private @Nullable Boolean isClear(W world, Vector from, Vector to) {
        double wall = walls.distance(world, from, to);
        return Double.isNaN(wall) ? null : wall == Walls.NONE;
    }

    /** Of two heights that are as near, it gives the lower. */
    private static <W> @Nullable Double ground(W world, Vector position, Terrain<W> terrain) {
        BlockPlace at = BlockPlace.of(position);
        Double nearest = null;
        double least = Math.nextUp((double) GROUND_REACH);
        for (int y = at.y() - GROUND_REACH - 1; y <= at.y() + GROUND_REACH; y++) {
            Box floor = terrain.collision(world, at.x(), y, at.z());
            double distance = floor == null ? least : Math.abs(y + floor.maxY() - position.y());
            if (distance < least && isFree(world, at, y + 1, terrain) && isFree(world, at, y + 2, terrain)) {
                nearest = y + floor.maxY();
                least = distance;
            }
        }
        return nearest;
    }

    private static <W> boolean isFree(W world, BlockPlace column, int y, Terrain<W> terrain) {
        return terrain.collision(world, column.x(), y, column.z()) == null
                && !terrain.isLiquid(world, column.x(), y, column.z());
    }
}
