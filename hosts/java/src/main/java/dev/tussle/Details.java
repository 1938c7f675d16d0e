package dev.tussle;

import com.google.gson.annotations.SerializedName;
import java.util.List;

/** What to send with an event, besides each entity's id, kind, tags, health and position. Sending more does no harm. */
public final class Details {
    /** All that the game knows. It will do for any event. */
    public static final Details WHOLE = whole();

    /** Nothing more. It is enough for the core to say what it needs, and no module sees it. */
    public static final Details OUTLINE = new Details();

    // Gson sets these.
    private int number = -1;
    private Roles of = new Roles(false, false, false, false);
    private boolean everyKey;
    private List<String> properties = List.of();
    private List<String> slots = List.of();
    private List<String> relations = List.of();
    private boolean names;
    private boolean weapon;
    private ItemDetail items = ItemDetail.PLAIN;
    private Listing nearby = Listing.NOBODY;

    private Details() {}

    private static Details whole() {
        Details whole = new Details();
        whole.number = 0;
        whole.of = new Roles(true, true, true, true);
        whole.everyKey = true;
        whole.names = true;
        whole.weapon = true;
        whole.items = ItemDetail.WHOLE;
        whole.nearby = Listing.EVERYONE;
        return whole;
    }

    /** What the core calls these. */
    public int number() {
        return number;
    }

    /** Whose names, properties, slots and relations to send. Those related to them get the same. */
    public Roles of() {
        return of;
    }

    /** Whether to send every property, slot and relation, and not only those that are listed. */
    public boolean everyKey() {
        return everyKey;
    }

    public List<String> properties() {
        return properties;
    }

    public List<String> slots() {
        return slots;
    }

    public List<String> relations() {
        return relations;
    }

    /** Whether to send entities' names. */
    public boolean names() {
        return names;
    }

    /** Whether to send the event's item. */
    public boolean weapon() {
        return weapon;
    }

    public ItemDetail items() {
        return items;
    }

    public Listing nearby() {
        return nearby;
    }

    public boolean isWhole() {
        return number == WHOLE.number;
    }

    /** Some of an event's entities. */
    public record Roles(boolean subject, boolean attacker, boolean source, boolean nearby) {}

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
