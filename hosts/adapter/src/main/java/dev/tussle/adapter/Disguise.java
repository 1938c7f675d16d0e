package dev.tussle.adapter;

import dev.tussle.Effect;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a mob looks like in place of itself.
 *
 * @param skin for a player, the name of the one whose skin it has
 * @param isNameless for a player
 * @param material for a falling block or an item
 */
public record Disguise(
        String kind,
        @Nullable String skin,
        boolean isBaby,
        boolean isNameless,
        @Nullable String material) {
    /** A client is cut off by a longer one, and LibsDisguises would take other text as a profile with any texture. */
    private static final Pattern PLAYER_NAME = Pattern.compile("\\w{1,16}");

    public Disguise {
        if (skin != null && !PLAYER_NAME.matcher(skin).matches()) {
            throw new IllegalArgumentException("a skin is a player's name, and `" + skin + "` cannot be one");
        }
    }

    /** Null if the effect takes a disguise off. */
    public static @Nullable Disguise of(Effect.Disguise effect) {
        return effect.kind() == null
                ? null
                : new Disguise(effect.kind(), effect.skin(), effect.baby(), effect.nameless(), effect.material());
    }
}
