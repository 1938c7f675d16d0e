// Made by `cargo vocabulary`. Do not edit.
// spotless:off
package dev.tussle;

enum Tag {
    /** Ends the event, entity or item. */
    END,
    /** An entity: its id, its kind, and its fields. */
    SUBJECT,
    /** An entity. */
    ATTACKER,
    /** An entity. */
    SOURCE,
    /** An entity. */
    NEARBY,
    /** A relation's name, and an entity. */
    RELATED,
    /** Two longs, as an id. */
    UUID,
    /** A long, as an id. */
    NUMERIC,
    /** Nothing: the entity is a player. */
    PLAYER,
    /** A text: the name of an entity, an item, a timer, a command or a custom event. */
    NAME,
    /** Two doubles: the health and its maximum. */
    HEALTH,
    /** Three doubles: an entity's position, or an event's origin. */
    POSITION,
    /** A name: a tag of an entity, an item or a damage type. */
    LABEL,
    /** A key's name, and a double. */
    NUMBER,
    /** A key's name, and a byte. */
    FLAG,
    /** A key's name, and a text. */
    TEXT,
    /** A key's name, a count, and that many names. */
    LIST,
    /** A slot's name, and an item. */
    EQUIPMENT,
    /** An item: its id, its count, and its fields. */
    ITEM,
    /** An item. */
    DROP,
    /** JSON text: an item's components, or a custom event's data. */
    DATA,
    /** A text. */
    NBT,
    /** An int. */
    METADATA,
    /** Nothing: the item wears out. */
    DAMAGEABLE,
    /** Nothing: the amount is final. */
    FINAL,
    /** A text. */
    MODULE,
    /** A text. */
    ARGS,
    /** JSON text. */
    MESSAGE,
    /** An int. */
    EXPERIENCE,
    /** An int. */
    TICKS,
    /** Two ints and a text. */
    CAUSE,
    /** Nothing: the outcome is to be explained. */
    EXPLAIN,
    /** JSON text: a list of questions, each with its value. */
    ANSWERS,
}
// spotless:on
