package dev.tussle;

/** The sorts of event. */
public enum EventKind {
    /** The map was opened or reloaded. The engine sends this itself. */
    LOAD(0),
    /** Moves the map's clock. */
    TICK(1),
    /** A mob is about to enter the world or, with reason {@code loaded}, came from disk. */
    SPAWN(2),
    /** An entity is gone for good, which frees its state, or with reason {@code unloaded} went to disk. */
    REMOVE(3),
    /** Damage is about to happen. */
    HURT(4),
    /** Follows every hurt that was not cancelled, with the health lost, even if that is 0. */
    DAMAGED(5),
    /** Healing is about to happen. */
    HEAL(6),
    /** Follows every heal that was not cancelled, with the health gained. */
    HEALED(7),
    DEATH(8),
    JOIN(9),
    LEAVE(10),
    /** A player has gained an item. */
    ITEM(11),
    /** The host's answer to a {@link DueTimer}. */
    TIMER(12),
    COMMAND(13),
    CUSTOM(14);

    /** Its {@code TUSSLE_EVENT_} constant. */
    final int code;

    EventKind(int code) {
        this.code = code;
    }

    /** Whether its subject is called the victim. */
    boolean isHit() {
        return this == HURT || this == DAMAGED || this == DEATH;
    }
}
