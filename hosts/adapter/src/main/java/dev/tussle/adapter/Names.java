package dev.tussle.adapter;

import dev.tussle.Snapshot;
import dev.tussle.Vector;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The names that modules and Minecraft servers agree on. */
public final class Names {
    /** The attributes that are sent as an entity's properties, under the same names. */
    public static final List<String> ATTRIBUTES = List.of(
            "armor",
            "armor_toughness",
            "attack_damage",
            "movement_speed",
            "knockback_resistance",
            "follow_range",
            "scale");

    /** The slots of equipment. */
    public static final List<String> SLOTS = List.of("mainhand", "offhand", "head", "chest", "legs", "feet", "body");

    /** The most tags that Minecraft allows an entity. */
    public static final int MAX_TAGS = 1024;

    /** Minecraft breaks on an entity that is further than this from the origin, along any axis. */
    private static final double MAX_COORDINATE = 30_000_000;

    private static final Map<Enum<?>, String> LOWER_CASE = new ConcurrentHashMap<>();

    private Names() {}

    /** A game's constant as modules know it: {@code HARD} is {@code hard}. */
    public static String of(Enum<?> constant) {
        String known = LOWER_CASE.get(constant);
        return known != null
                ? known
                : LOWER_CASE.computeIfAbsent(constant, any -> any.name().toLowerCase(Locale.ROOT));
    }

    /** Adds a status as Minecraft keeps it: the amplifier counts from 0, and negative ticks never end. */
    public static void addStatus(Snapshot snapshot, String id, int amplifier, long ticks) {
        snapshot.with("status/" + id, amplifier + 1.0)
                .with("status_ticks/" + id, ticks < 0 ? Integer.MAX_VALUE : (double) ticks);
    }

    /** Whether a place is within Minecraft's world. */
    public static boolean isInBounds(Vector place) {
        return Math.max(Math.abs(place.x()), Math.max(Math.abs(place.y()), Math.abs(place.z()))) < MAX_COORDINATE;
    }

    /** What a game found under a name that a module gave, which must be something. */
    public static <T> T known(@Nullable T found, String sort, String name) {
        if (found == null) {
            throw unknown(sort, name);
        }
        return found;
    }

    public static IllegalArgumentException unknown(String sort, String name) {
        return new IllegalArgumentException("the game has no " + sort + " `" + name + "`");
    }
}
