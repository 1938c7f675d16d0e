package dev.tussle;

import com.google.gson.JsonElement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one event. A host applies the verdict inside its own handler, and the effects after it. For a death,
 * the verdict is the {@link #message}, {@link #drops} and {@link #experience}.
 */
public final class Outcome {
    private final boolean cancelled;
    private final double amount;
    private final Stage stage;

    // Gson sets those of these that the engine wrote.
    private List<Effect> effects = List.of();
    private List<Fault> faults = List.of();
    private List<DueTimer> timers = List.of();
    private List<Skip> skipped = List.of();
    private List<Step> trace = List.of();
    private @Nullable EntityId attacker;
    private @Nullable EntityId victim;
    private @Nullable Text message;
    private @Nullable List<Item> drops;
    private @Nullable Integer experience;

    @SuppressWarnings("unused") // Gson starts from this.
    private Outcome() {
        this(false, 0, Stage.BASE);
    }

    private Outcome(boolean cancelled, double amount, Stage stage) {
        this.cancelled = cancelled;
        this.amount = amount;
        this.stage = stage;
    }

    /** An outcome that is a verdict and nothing more, as for an event that no module wants. */
    public static Outcome verdict(boolean cancelled, double amount, Stage stage) {
        return new Outcome(cancelled, amount, stage);
    }

    /** Whether a spawn, hurt, heal, command, click or shot must not happen. A hit of 0 is not cancelled: it still lands. */
    public boolean cancelled() {
        return cancelled;
    }

    /** The event's amount as the modules left it, or 0 for an event that has none. */
    public double amount() {
        return amount;
    }

    public Stage stage() {
        return stage;
    }

    public List<Effect> effects() {
        return effects;
    }

    public List<Fault> faults() {
        return faults;
    }

    /** After a tick: the timers to answer. */
    public List<DueTimer> timers() {
        return timers;
    }

    public List<Skip> skipped() {
        return skipped;
    }

    /** How the verdict came about, if the event asked to be {@link Event#explained}. */
    public List<Step> trace() {
        return trace;
    }

    /** The attacker that a module found, for a host that could not name one. */
    public @Nullable EntityId attacker() {
        return attacker;
    }

    /** The victim that a module found, for a host that could not name one. */
    public @Nullable EntityId victim() {
        return victim;
    }

    /** What replaces the game's death message, if anything. If it has no words, show none. */
    public @Nullable Text message() {
        return message;
    }

    /** Everything that a death drops, if modules changed that. */
    public @Nullable List<Item> drops() {
        return drops;
    }

    /** The experience that a death gives, if modules changed that. */
    public @Nullable Integer experience() {
        return experience;
    }

    /**
     * A call into a module that failed. Everything that it did was undone, and the engine has logged it. If one of the
     * module's rules was to blame, its other rules then had the event without that one.
     *
     * @param event such as {@code hurt} or {@code load}
     * @param kind such as {@code fuel}, {@code stack} or {@code panic}
     */
    public record Fault(String module, String event, String kind, String message) {}

    /** A module, or one of its rules, that missed the event because of {@code resting} or {@code overload}. */
    public record Skip(String module, String reason) {}

    /** One step in the explanation of an event. */
    public record Step(String module, String step, JsonElement value) {}
}
