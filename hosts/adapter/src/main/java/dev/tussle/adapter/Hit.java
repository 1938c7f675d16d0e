package dev.tussle.adapter;

import dev.tussle.Details.ItemDetail;
import dev.tussle.Item;
import dev.tussle.Vector;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One hit, as the game describes it.
 *
 * @param attacker who is responsible: the archer
 * @param source what struck: the arrow
 * @param weapon read only if a module wants it
 * @param origin where it came from, if it has a place of its own
 * @param notes such as {@code critical}, {@code blocked}, {@link #IMMUNITY} and {@link #TOTEM}
 * @param hasInvulnerability whether it can make its victim invulnerable for a while
 */
public record Hit<E>(
        E victim,
        String damageType,
        @Nullable E attacker,
        @Nullable E source,
        Function<ItemDetail, @Nullable Item> weapon,
        @Nullable Vector origin,
        Map<String, Object> notes,
        boolean hasInvulnerability) {
    /** The note on a {@code hurt} in the victim's invulnerability ticks: the last hit's amount, as the game remembers it. */
    public static final String IMMUNITY = "immunity";

    /** The note on a {@code damaged} from which a totem is about to save the victim: true. */
    public static final String TOTEM = "totem";

    /** The same hit with one more note. */
    public Hit<E> with(String note, Object value) {
        Map<String, Object> more = new HashMap<>(notes);
        more.put(note, value);
        return new Hit<>(victim, damageType, attacker, source, weapon, origin, more, hasInvulnerability);
    }
}
