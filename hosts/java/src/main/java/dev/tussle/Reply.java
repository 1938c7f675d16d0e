package dev.tussle;

import org.jspecify.annotations.Nullable;

/** The answer to a {@linkplain Worlds#report report}: a verdict, or else what the report lacked. */
public sealed interface Reply {
    /**
     * What to apply.
     *
     * @param revision that of the map's {@link Interest} now, or 0 if the report reached no map
     * @param remembersVictim whether to report every hit on this victim for the next {@link Worlds#REMEMBERED_TICKS}
     */
    record Verdict(Outcome outcome, int revision, boolean remembersVictim) implements Reply {}

    /**
     * Nothing has happened yet: report the event again with more in it.
     *
     * @param radius how far around the subject to list those whom the details ask for
     * @param attacker the one that a module named, to send in place of the game's own
     */
    record Needs(double radius, @Nullable EntityId attacker, Details details) implements Reply {}
}
