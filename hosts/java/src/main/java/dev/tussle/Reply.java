package dev.tussle;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a {@linkplain Worlds#report report}: a verdict, or else what the report lacked. */
public final class Reply {
    // Gson sets the last four, for questions and for details that are new.
    private @Nullable Outcome verdict;
    private int revision;
    private boolean remembersVictim;
    private Details details = Details.WHOLE;
    private double radius;
    private @Nullable EntityId attacker;
    private @Nullable List<Question> questions;

    private Reply() {}

    static Reply of(Outcome verdict, int revision, boolean remembersVictim) {
        Reply reply = new Reply();
        reply.verdict = verdict;
        reply.revision = revision;
        reply.remembersVictim = remembersVictim;
        return reply;
    }

    static Reply needing(double radius, Details details) {
        Reply reply = new Reply();
        reply.radius = radius;
        reply.details = details;
        return reply;
    }

    /** What to apply. If it is null nothing has happened yet: report the event again, with what is asked for. */
    public @Nullable Outcome verdict() {
        return verdict;
    }

    /** With a verdict: that of the map's {@link Interest} now, or 0 if the report reached no map. */
    public int revision() {
        return revision;
    }

    /** With a verdict: whether to report every hit on this victim for the next {@link Worlds#REMEMBERED_TICKS}. */
    public boolean remembersVictim() {
        return remembersVictim;
    }

    /** What to send in the next report. */
    public Details details() {
        return details;
    }

    /** How far around the subject to list those whom the details ask for. */
    public double radius() {
        return radius;
    }

    /** The attacker that a module named, to send in the next report in place of the game's own. */
    public @Nullable EntityId attacker() {
        return attacker;
    }

    /** All that modules have asked of the world in this event. Give the next report an {@link Answer} to each. */
    public List<Question> questions() {
        return questions == null ? List.of() : questions;
    }
}
