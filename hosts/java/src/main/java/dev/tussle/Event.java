package dev.tussle;

import com.google.gson.JsonElement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of something that happens in the game.
 *
 * <p>Start with a static method and add details: {@code Event.hurt(victim, type, 3).by(attacker).on("hard")}. Each
 * detail changes the event in place, so share one between threads only once it is finished.
 */
public final class Event {
    final EventKind kind;
    final @Nullable Entity subject;

    @Nullable
    Entity attacker;

    @Nullable
    Entity source;

    @Nullable
    Item item;

    double amount;
    Stage stage = Stage.BASE;
    String damageType = "generic";
    List<String> damageTags = List.of();

    @Nullable
    Vector origin;

    String difficulty = "normal";
    String reason = "";

    @Nullable
    String name;

    String module = "";
    String args = "";

    @Nullable
    JsonElement data;

    @Nullable
    JsonElement message;

    List<Item> drops = List.of();
    int experience;
    int ticks = 1;
    List<Entity> nearby = List.of();
    Map<String, Object> notes = Map.of();

    @Nullable
    Cause cause;

    List<Answer> answers = List.of();
    boolean explain;

    private Event(EventKind kind, @Nullable Entity subject) {
        this.kind = Objects.requireNonNull(kind, "kind");
        this.subject = subject;
    }

    /** Any sort of event about an entity, such as a {@code SPAWN}, {@code REMOVE}, {@code JOIN} or {@code LEAVE}. */
    public static Event about(EventKind kind, @Nullable Entity subject) {
        return new Event(kind, subject);
    }

    /** Moves the map's clock by this many ticks. */
    public static Event tick(int ticks) {
        Event event = about(EventKind.TICK, null);
        event.ticks = ticks;
        return event;
    }

    /** Damage that is about to happen. */
    public static Event hurt(Entity victim, String damageType, double amount) {
        return about(EventKind.HURT, victim).damageType(damageType).amount(amount);
    }

    /** Damage that has happened, with the victim as it now is. */
    public static Event damaged(Entity victim, String damageType, double amount) {
        return about(EventKind.DAMAGED, victim).damageType(damageType).amount(amount);
    }

    public static Event death(Entity victim, String damageType) {
        return about(EventKind.DEATH, victim).damageType(damageType);
    }

    /** Healing that is about to happen. */
    public static Event heal(Entity entity, double amount) {
        return about(EventKind.HEAL, entity).amount(amount);
    }

    /** Healing that has happened. */
    public static Event healed(Entity entity, double amount) {
        return about(EventKind.HEALED, entity).amount(amount);
    }

    /** A player has gained an item. */
    public static Event item(Entity player, Item item) {
        return about(EventKind.ITEM, player).using(item);
    }

    /** A command typed by a player or, with no sender, the console. The name has no slash. */
    public static Event command(@Nullable Entity sender, String name, String args) {
        Event event = about(EventKind.COMMAND, sender);
        event.name = name;
        event.args = args;
        return event;
    }

    /** An event for the modules that subscribe to its name. */
    public static Event custom(@Nullable Entity subject, String name, JsonElement data) {
        Event event = about(EventKind.CUSTOM, subject);
        event.name = name;
        event.data = data;
        return event;
    }

    public EventKind kind() {
        return kind;
    }

    /** Sets who is responsible: the archer, the healer, the other party to a custom event. */
    public Event by(@Nullable Entity attacker) {
        this.attacker = attacker;
        return this;
    }

    /** Sets what struck: the arrow. */
    public Event through(@Nullable Entity source) {
        this.source = source;
        return this;
    }

    /** Sets the weapon. */
    public Event using(@Nullable Item item) {
        this.item = item == null || item.isEmpty() ? null : item;
        return this;
    }

    /** Sets the amount, which must be finite and not negative. */
    public Event amount(double amount) {
        this.amount = amount;
        return this;
    }

    public Event stage(Stage stage) {
        this.stage = Objects.requireNonNull(stage, "stage");
        return this;
    }

    public Event damageType(String damageType) {
        this.damageType = Objects.requireNonNull(damageType, "damageType");
        return this;
    }

    /** Sets the damage type's tags. With none, they are looked up in the fact {@code damage_types}. */
    public Event damageTags(List<String> tags) {
        this.damageTags = List.copyOf(tags);
        return this;
    }

    /** Sets where the damage came from, if it has a place of its own. */
    public Event from(@Nullable Vector origin) {
        this.origin = origin;
        return this;
    }

    /** Sets the difficulty, in lower case. It is {@code normal} by default. */
    public Event on(String difficulty) {
        this.difficulty = Objects.requireNonNull(difficulty, "difficulty");
        return this;
    }

    /** Sets why an entity spawned, was removed, was healed or left, in lower case. */
    public Event because(String reason) {
        this.reason = Objects.requireNonNull(reason, "reason");
        return this;
    }

    /** Sets the game's own message for a death, as a Minecraft text component. */
    public Event message(@Nullable JsonElement message) {
        this.message = message;
        return this;
    }

    /** Sets what a death drops. */
    public Event drops(List<Item> drops, int experience) {
        this.drops = List.copyOf(drops);
        this.experience = experience;
        return this;
    }

    /** Lists the other entities within the radius that {@link TussleMap#interest} or a due timer asks for: at most 4,096. */
    public Event nearby(List<Entity> nearby) {
        this.nearby = List.copyOf(nearby);
        return this;
    }

    /** Notes what else the game knows, such as {@code critical}. The value is as for an entity's property. */
    public Event note(String key, Object value) {
        if (notes.isEmpty()) {
            notes = new HashMap<>();
        }
        notes.put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
        return this;
    }

    /** Passes on the cause of the effect that led to this event. */
    public Event causedBy(@Nullable Cause cause) {
        this.cause = cause;
        return this;
    }

    /** Answers {@linkplain Reply#questions all that modules have asked} about the world. */
    public Event answers(List<Answer> answers) {
        this.answers = List.copyOf(answers);
        return this;
    }

    /** Asks for {@link Outcome#trace}. */
    public Event explained() {
        this.explain = true;
        return this;
    }

    /** The event as one line for {@code tussle pipe}. */
    public String toJson() {
        return Json.write(this);
    }
}
