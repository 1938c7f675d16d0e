// Made by `cargo vocabulary`. Do not edit.
// spotless:off
package dev.tussle;

enum TaskForm {
    /** A text. */
    JSON,
    /** Its effect, options, map, world, players, display and points. */
    EFFECT,
    /** Its map, world, module, name, owner, radius and details. */
    TIMER,
    /** Its frames, and the displays that are gone. */
    MOVE_TEXTS,
    /** Its map, world, sort of event, entity, attacker, origin, radius and details. */
    EVENT,
    /** Its map and its sweeps. */
    SWEEP,
}
// spotless:on
