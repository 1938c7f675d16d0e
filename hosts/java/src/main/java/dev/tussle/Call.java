// Made by `cargo vocabulary`. Do not edit.
// spotless:off
package dev.tussle;

enum Call {
    /** An event. Gives a verdict. */
    HANDLE,
    /** A world's name, the radius listed, the details' number, whether the sender is an operator, whether hits make invulnerable, and an event. Gives a verdict and a watch, or a radius and a details' number. */
    REPORT,
    /** An event. Gives a radius. */
    INTEREST,
    /** A sort of event. Gives 1 or 0. */
    WANTS,
    /** A name's text. Gives its number. */
    SYMBOL,
    /** Nothing. */
    VERSION,
    /** Nothing. Gives a level and a line. */
    LOG_POLL,
    /** Two doubles. Gives a double. */
    BLAST_DAMAGE,
    /** Options. Gives a handle. */
    ENGINE_OPEN,
    /** Nothing. */
    ENGINE_CLOSE,
    /** A folder and options. Gives a handle. */
    MAP_OPEN,
    /** Options, a count, and each file's path and bytes. Gives a handle. */
    MAP_OPEN_FILES,
    /** An event as JSON. */
    HANDLE_JSON,
    /** Nothing. */
    DESCRIBE,
    /** Nothing. */
    STATS,
    /** Nothing. */
    RELOAD,
    /** A count, and each file's path and bytes. */
    RELOAD_FROM,
    /** Nothing. */
    TAKE_RELOAD_RESULT,
    /** Nothing. */
    WAIT_FOR_RELOAD,
    /** A path. */
    RECORD,
    /** Nothing. */
    STOP_RECORDING,
    /** Nothing. */
    FLUSH,
    /** An id. */
    EXPORT_ENTITY,
    /** JSON. */
    IMPORT_ENTITY,
    /** A long. */
    PRUNE,
    /** Nothing. */
    MAP_CLOSE,
    /** A folder and options. Gives a handle. */
    WORLDS_OPEN,
    /** A folder and options. Gives a handle. */
    WORLDS_START,
    /** A world. Gives a handle. */
    WORLDS_LOAD,
    /** A world. */
    WORLDS_UNLOAD,
    /** What was typed. */
    WORLDS_COMMAND,
    /** What has been typed so far. */
    WORLDS_COMPLETE,
    /** Nothing. */
    WORLDS_MAPS,
    /** A world. */
    WORLDS_INTEREST,
    /** Nothing. Gives a task. */
    WORLDS_NEXT_TASK,
    /** A trouble and its detail. */
    WORLDS_WARN,
    /** Nothing. */
    WORLDS_FLUSH,
    /** Nothing. */
    WORLDS_CLOSE,
    /** A long. Gives a handle. */
    FLOATING_OPEN,
    /** A display, the ticks, a position, a velocity, the drag, gravity and scale. Gives a display. */
    FLOATING_ADD,
    /** Nothing. Gives frames. */
    FLOATING_TICK,
    /** Nothing. */
    FLOATING_CLOSE,
    /** A map's id, a count, and what was found for each sweep. */
    WORLDS_SWEPT,
}
// spotless:on
