package dev.tussle.adapter;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.tussle.Effect;
import dev.tussle.Vector;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What a mob does. The first goal that can run wins.
 *
 * @param place where to go, or what to guard. It is never null if a goal needs it
 * @param speed multiplies the mob's usual pace
 */
public record Goals(List<Goal> order, @Nullable Vector place, double radius, double speed) {
    /** The key under which they are {@linkplain Game#saveWith saved}. */
    static final String KEY = "goals";

    private static final Gson GSON = new Gson();

    private static final double FOLLOW_FROM = 5;
    private static final double FOLLOW_UNTIL = 2;

    private static final double SHORTEST_LEAP = 2;
    private static final double LONGEST_LEAP = 4;
    private static final int TICKS_BEFORE_LEAP = 5;

    /** In blocks a tick, both along and up. */
    private static final double LEAP_SPEED = 0.4;

    /** Whether a mob at this distance from its owner should walk on, or set out. */
    public static boolean isLeftBehind(double distance, boolean isFollowing) {
        return distance > (isFollowing ? FOLLOW_UNTIL : FOLLOW_FROM);
    }

    /**
     * The velocity with which a mob on the ground springs at its target, or null if it does not just now.
     *
     * @param ticks how often the game asks
     */
    public static @Nullable Vector leap(Vector from, Vector target, int ticks) {
        double distance = from.distance(target);
        if (distance < SHORTEST_LEAP
                || distance > LONGEST_LEAP
                || ThreadLocalRandom.current().nextInt(TICKS_BEFORE_LEAP) >= ticks) {
            return null;
        }
        Vector way = new Vector(target.x() - from.x(), 0, target.z() - from.z());
        return way.times(LEAP_SPEED / Math.max(way.length(), 1)).plus(new Vector(0, LEAP_SPEED, 0));
    }

    static Goals of(Effect.SetGoals effect, Vector here) {
        List<Goal> order = effect.goals().stream()
                .map(word -> Goal.valueOf(word.toUpperCase(Locale.ROOT)))
                .distinct()
                .toList();
        return new Goals(order, Objects.requireNonNullElse(effect.place(), here), effect.radius(), effect.speed());
    }

    /** Null if nothing was saved, or if a command or another plugin has spoilt it. */
    static @Nullable Goals parse(@Nullable String saved) {
        try {
            Goals goals = GSON.fromJson(saved, Goals.class);
            boolean isWhole =
                    goals != null && goals.place != null && goals.order != null && !goals.order.contains(null);
            return isWhole ? goals : null;
        } catch (JsonParseException spoilt) {
            return null;
        }
    }

    String toJson() {
        return GSON.toJson(this);
    }

    /** Saved mobs hold these names. */
    public enum Goal {
        /** Chases and strikes its target. */
        MELEE,
        /** Keeps up to the radius from its target, but at most 15 blocks, and shoots. */
        RANGED,
        /** Runs from its target, or else from players, while they are within the radius. */
        FLEE,
        /** Walks to the place, until it is there. */
        GO_TO,
        /** Drops its target and walks back to the place, when it is further from it than the radius. */
        GUARD,
        STROLL,
        /** Looks at players. */
        LOOK,
        /** Keeps afloat, whatever else it does. */
        SWIM,
        /** Walks to its target and stops beside it. */
        CHASE,
        /** Walks to its owner, while that one {@linkplain Goals#isLeftBehind is ahead}. */
        FOLLOW,
        /** {@linkplain Goals#leap Springs} at its target, whatever else it does. */
        LEAP,
        /** Opens the doors in its way that a hand can open, and shuts them behind it, whatever else it does. */
        DOORS
    }
}
