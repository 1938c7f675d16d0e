package dev.tussle;

import com.google.gson.annotations.SerializedName;
import java.util.List;

/**
 * What to send with an event, besides each entity's id, kind, tags, health and position. It holds for every entity in
 * the event. Sending more does no harm.
 *
 * @param number what the core calls these
 * @param everyKey whether to send every property, slot and relation, and not only those that are listed
 * @param names whether to send entities' names
 * @param weapon whether to send the event's item
 */
public record Details(
        int number,
        boolean everyKey,
        List<String> properties,
        List<String> slots,
        List<String> relations,
        boolean names,
        boolean weapon,
        ItemDetail items,
        Listing nearby) {
    /** All that the game knows. It will do for any event. */
    public static final Details WHOLE =
            new Details(0, true, List.of(), List.of(), List.of(), true, true, ItemDetail.WHOLE, Listing.EVERYONE);

    /** Nothing more. It is enough for the core to say what it needs, and no module sees it. */
    public static final Details OUTLINE =
            new Details(-1, false, List.of(), List.of(), List.of(), false, false, ItemDetail.PLAIN, Listing.NOBODY);

    public boolean isWhole() {
        return number == WHOLE.number;
    }

    /** How much of each item to send. */
    public enum ItemDetail {
        /** All but its name and its data. */
        @SerializedName("plain")
        PLAIN,
        /** All but its data. */
        @SerializedName("named")
        NAMED,
        @SerializedName("whole")
        WHOLE
    }

    /** Whom to list within an event's radius. */
    public enum Listing {
        @SerializedName("nobody")
        NOBODY,
        @SerializedName("players")
        PLAYERS,
        @SerializedName("everyone")
        EVERYONE
    }
}
