// Made by `cargo vocabulary`. Do not edit.
// spotless:off
package dev.tussle;

enum TaskForm {
    /** A text. */
    JSON,
    /** Its effect, map, world, players and display. */
    EFFECT,
    /** Its map, world, module, name, owner, radius and details. */
    TIMER,
    /** Its frames, and the displays that are gone. */
    MOVE_TEXTS,
}
// spotless:on
