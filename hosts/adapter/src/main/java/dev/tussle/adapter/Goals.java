package dev.tussle.adapter;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.tussle.Effect;
import dev.tussle.Vector;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
        SWIM
    }
}
