package dev.tussle;

/** The sorts of event that a host sends. This is not an enum, so that a new one breaks nobody's switch. */
public final class EventKind {
    // spotless:off generated: events
    /** Moves the map's clock by {@code ticks}, which defaults to 1. */
    public static final EventKind TICK = new EventKind(1, "tick");

    /** A mob is about to enter the world or, with reason {@code loaded}, came from disk. */
    public static final EventKind SPAWN = new EventKind(2, "spawn");

    /** An entity is gone for good, which frees its state and timers, or with reason {@code unloaded} went to disk. A dead mob is removed after its death. */
    public static final EventKind REMOVE = new EventKind(3, "remove");

    /** Damage is about to happen. */
    public static final EventKind HURT = new EventKind(4, "hurt");

    /** Follows every {@code hurt} that was not cancelled, with the health lost, even if that is 0. */
    public static final EventKind DAMAGED = new EventKind(5, "damaged");

    /** Healing is about to happen. */
    public static final EventKind HEAL = new EventKind(6, "heal");

    /** Follows every {@code heal} that was not cancelled, with the health gained. */
    public static final EventKind HEALED = new EventKind(7, "healed");

    /** An entity has died. It has the killing hit, and perhaps the game's {@code message} (a text component), {@code drops} and {@code experience}. */
    public static final EventKind DEATH = new EventKind(8, "death");

    /** A player has entered the map. */
    public static final EventKind JOIN = new EventKind(9, "join");

    /** A player has left the map. */
    public static final EventKind LEAVE = new EventKind(10, "leave");

    /** A player has gained an item. */
    public static final EventKind ITEM = new EventKind(11, "item");

    /** Answers a due timer, with its owner as {@code entity}. */
    public static final EventKind TIMER = new EventKind(12, "timer");

    /** A command typed by {@code entity}, or with none by the console. {@code args} is the rest of the line. */
    public static final EventKind COMMAND = new EventKind(13, "command");

    /** From another plugin or module, with any JSON as {@code data}, and perhaps {@code entity} and {@code attacker}. */
    public static final EventKind CUSTOM = new EventKind(14, "custom");

    /** A mob has a new body, as when a zombie drowns, and {@code source} is the old one. It comes between the new body's {@code spawn} and the old one's {@code remove}. Modules that ask for it keep the mob's state. */
    public static final EventKind CONVERT = new EventKind(15, "convert");

    /** A player, the {@code attacker}, has right-clicked a mob, perhaps with an {@code item}. */
    public static final EventKind INTERACT = new EventKind(16, "interact");

    /** A player has right-clicked the air or a block with an item. */
    public static final EventKind USE = new EventKind(17, "use");

    /** An entity is about to shoot or throw the {@code source}, perhaps with an {@code item}. */
    public static final EventKind SHOOT = new EventKind(18, "shoot");

    /** With reason {@code enter}, an entity has begun to fight the {@code attacker}. With {@code leave}, it has neither given nor taken a hit for 10 seconds. The host core sends this. */
    public static final EventKind COMBAT = new EventKind(19, "combat");

    /** A scripted projectile has come to {@code origin}. The reason is {@code step}, {@code hit}, {@code wall} or {@code end}. Its shooter is {@code entity}, and whom it hit is {@code attacker}. The host core sends this. */
    public static final EventKind PROJECTILE = new EventKind(20, "projectile");
    // spotless:on end of generated

    /** Its {@code TUSSLE_EVENT_} constant. */
    final int code;

    private final String name;

    private EventKind(int code, String name) {
        this.code = code;
        this.name = name;
    }

    /** Its name in JSON. */
    @Override
    public String toString() {
        return name;
    }

    /** Whether its subject is called the victim. */
    boolean isHit() {
        return equals(HURT) || equals(DAMAGED) || equals(DEATH);
    }
}
