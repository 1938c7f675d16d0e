package dev.tussle;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonElement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one event. A host applies the verdict ({@code cancelled}, {@code amount}, {@code stage} and
 * {@code changes}) inside its own handler, and the effects after it.
 *
 * @param amount the event's amount as the modules left it, or 0 for an event that has none
 * @param timers after a tick: the timers to answer
 * @param trace how the verdict came about, if the event asked to be {@link Event#explained}
 */
public record Outcome(
        boolean cancelled,
        double amount,
        Stage stage,
        List<Effect> effects,
        List<Fault> faults,
        Changes changes,
        List<DueTimer> timers,
        List<Skip> skipped,
        List<Step> trace) {
    public Outcome {
        changes = requireNonNullElse(changes, Changes.NONE);
        timers = requireNonNullElse(timers, List.of());
        skipped = requireNonNullElse(skipped, List.of());
        trace = requireNonNullElse(trace, List.of());
    }

    /** An outcome that is a verdict and nothing more. */
    public static Outcome verdict(boolean cancelled, double amount, Stage stage) {
        return new Outcome(
                cancelled, amount, stage, List.of(), List.of(), Changes.NONE, List.of(), List.of(), List.of());
    }

    /**
     * What modules replaced in an event. Null means that it stays as the game had it.
     *
     * @param attacker the attacker that a module found, for a host that could not name one
     * @param message the death message. If it has no words, show none
     * @param drops everything that the death drops
     */
    public record Changes(
            @Nullable EntityId attacker,
            @Nullable EntityId victim,
            @Nullable Text message,
            @Nullable List<Item> drops,
            @Nullable Integer experience) {
        public static final Changes NONE = new Changes(null, null, null, null, null);
    }

    /**
     * A call into a module that failed. Everything that it did was undone, and the engine has logged it.
     *
     * @param kind such as {@code fuel}, {@code stack} or {@code panic}
     */
    public record Fault(String module, EventKind event, String kind, String message) {}

    /** A module that wanted the event and was not called, because of {@code resting} or {@code overload}. */
    public record Skip(String module, String reason) {}

    /** One step in the explanation of an event. */
    public record Step(String module, String step, JsonElement value) {}
}
