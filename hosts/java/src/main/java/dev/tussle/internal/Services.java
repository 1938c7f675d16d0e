package dev.tussle.internal;

import org.slf4j.Logger;

/** What all the arenas of one host share. */
record Services<W, E>(
        Game<W, E> game,
        Actions<W, E> actions,
        Screens<W, E> screens,
        Logger log,
        Warnings warnings,
        Agenda agenda,
        Snapshots<W, E> snapshots) {
    static <W, E> Services<W, E> of(Game<W, E> game, Actions<W, E> actions, Screens<W, E> screens, Logger log) {
        Warnings warnings = new Warnings(log);
        return new Services<>(game, actions, screens, log, warnings, new Agenda(warnings), new Snapshots<>(game));
    }
}
