package dev.tussle.internal;

import dev.tussle.Entity;
import java.util.List;
import java.util.Locale;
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

    /** The most tags that Minecraft allows an entity. */
    public static final int MAX_TAGS = 1024;

    /** The most experience that a death gives. The game makes an orb for every few thousand. */
    public static final int MAX_EXPERIENCE = Short.MAX_VALUE;

    private Names() {}

    /** A game's constant as modules know it: {@code HARD} is {@code hard}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Adds a status as Minecraft keeps it: the amplifier counts from 0, and negative ticks never end. */
    public static void addStatus(Entity.Builder snapshot, String id, int amplifier, long ticks) {
        snapshot.with("status/" + id, amplifier + 1.0)
                .with("status_ticks/" + id, ticks < 0 ? Integer.MAX_VALUE : (double) ticks);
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
