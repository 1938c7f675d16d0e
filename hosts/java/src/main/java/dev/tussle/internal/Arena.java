package dev.tussle.internal;

import dev.tussle.Cause;
import dev.tussle.Description;
import dev.tussle.DueTimer;
import dev.tussle.Effect;
import dev.tussle.Entity;
import dev.tussle.EntityId;
import dev.tussle.Event;
import dev.tussle.EventKind;
import dev.tussle.Item;
import dev.tussle.Outcome;
import dev.tussle.Stage;
import dev.tussle.TussleException;
import dev.tussle.TussleMap;
import dev.tussle.Worlds;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import net.kyori.adventure.text.Component;
import org.jspecify.annotations.Nullable;

/**
 * An open map and the worlds that share it. An adapter calls these methods from inside the game's handlers, on any
 * thread, and applies the verdicts that they return. Effects wait for {@link Host#tick}.
 */
public final class Arena<W, E> {
    private static final Outcome UNCHANGED = Outcome.verdict(false, 0, Stage.BASE);
    private static final long TICKS_BETWEEN_PRUNES = 20 * 60 * 60;

    final String name;
    final TussleMap map;
    final List<W> worlds = new CopyOnWriteArrayList<>();
    final Performer<W, E> performer;

    /** The commands that the modules declare, by name. */
    volatile Map<String, Description.Command> commands = Map.of();

    private final Services<W, E> services;
    private final Game<W, E> game;
    private final Snapshots<W, E> snapshots;

    /** The mobs that have spawned and not been removed. Games report both more than once. */
    private final Set<UUID> present = ConcurrentHashMap.newKeySet();

    private final @Nullable Long pruneTicks;
    private long ticks;

    Arena(Worlds.Binding bound, TussleMap map, Services<W, E> services) {
        Path containerFile = bound.state() == null ? null : Path.of(bound.state() + ".containers.json");
        this.name = bound.name();
        this.pruneTicks = bound.pruneTicks();
        this.map = map;
        this.services = services;
        this.game = services.game();
        this.snapshots = services.snapshots();
        this.performer = new Performer<>(name, worlds, services, containerFile);
    }

    /** A mob is entering the world, or has been {@code loaded}. Returns whether it may. */
    public boolean spawn(E mob, String reason) {
        if (!present.add(game.id(mob))) {
            return true;
        }
        boolean isSummoned = services.agenda().current() instanceof Effect.Summon;
        if (isSummoned) {
            snapshots.setOrigin(mob, services.agenda().current());
        }
        Event event = Event.about(EventKind.SPAWN, snapshots.full(mob)).because(isSummoned ? "summoned" : reason);
        boolean allowed = !send(event, mob, null).cancelled();
        if (!allowed) {
            present.remove(game.id(mob));
        }
        return allowed;
    }

    /** A mob has {@code despawned} or been {@code unloaded}, or its spawn was {@code cancelled}. A death needs no call. */
    public void remove(E mob, String reason) {
        if (present.remove(game.id(mob))) {
            send(Event.about(EventKind.REMOVE, snapshots.full(mob)).because(reason), mob, null);
        }
    }

    /** Damage is about to happen. Apply the amount and stage that come back, even if no module was asked. */
    public Outcome hurt(Hit<E> hit, double amount) {
        // A game scales some damage by difficulty on the way here, which a module has already allowed for.
        Effect.Damage asked = services.agenda().current() instanceof Effect.Damage damage
                        && damage.target().equals(EntityId.of(game.id(hit.victim())))
                ? damage
                : null;
        Outcome kept = asked == null
                ? Outcome.verdict(false, amount, Stage.BASE)
                : Outcome.verdict(false, asked.amount(), asked.stage());
        Outcome outcome = offer(EventKind.HURT, hit.victim(), hit.attacker(), () -> {
            Event event = Event.hurt(snapshots.full(hit.victim()), hit.damageType(), kept.amount());
            return detail(event.stage(kept.stage()), hit);
        });
        return outcome == null ? kept : outcome;
    }

    /** A hit is certain to land, and to take this much health. Call it before the game takes that health. */
    public void damaged(Hit<E> hit, double amount) {
        offer(EventKind.DAMAGED, hit.victim(), hit.attacker(), () -> {
            Entity victim = snapshots.full(hit.victim());
            Entity after = victim.withHealth(Math.max(0, victim.health() - amount));
            return detail(Event.damaged(after, hit.damageType(), amount).stage(Stage.FINAL), hit);
        });
    }

    /** An entity has died, of a hit of this amount. Apply the message, drops and experience that come back. */
    public Outcome death(
            Hit<E> hit,
            double amount,
            Supplier<@Nullable Component> message,
            Supplier<List<Item>> drops,
            int experience) {
        E victim = hit.victim();
        Outcome outcome = offer(EventKind.DEATH, victim, hit.attacker(), () -> {
            Event event = Event.death(snapshots.full(victim).withHealth(0), hit.damageType());
            Component own = message.get();
            event.message(own == null ? null : Components.toJson(own));
            return detail(event.amount(amount).drops(drops.get(), experience), hit);
        });
        if (!game.isPlayer(victim)) {
            present.add(game.id(victim));
            remove(victim, "died");
        }
        return outcome == null ? UNCHANGED : outcome;
    }

    /** Healing is about to happen. Apply the verdict that comes back. */
    public Outcome heal(E entity, double amount, String reason) {
        Outcome outcome = offer(
                EventKind.HEAL,
                entity,
                null,
                () -> Event.heal(snapshots.full(entity), amount).because(reason));
        return outcome == null ? Outcome.verdict(false, amount, Stage.BASE) : outcome;
    }

    /** Healing of up to this amount is certain. Call it before the game adds the health. */
    public void healed(E entity, double amount, String reason) {
        offer(EventKind.HEALED, entity, null, () -> {
            Entity before = snapshots.full(entity);
            double gain = Math.max(0, Math.min(amount, before.maxHealth() - before.health()));
            return Event.healed(before.withHealth(before.health() + gain), gain).because(reason);
        });
    }

    /** A player has gained an item, by any means. */
    public void gained(E player, Supplier<Item> item) {
        offer(EventKind.ITEM, player, null, () -> Event.item(snapshots.full(player), item.get()));
    }

    /** Passes another plugin's custom event to the modules that subscribe to its name. */
    public void send(CustomEvent<W, E> custom) {
        Event event = Event.custom(snapshots.fullOrNull(custom.entity()), custom.name(), custom.data());
        event.by(snapshots.fullOrNull(custom.attacker()));
        addNearby(event, custom.entity(), custom.attacker());
        dispatch(event, custom.world());
    }

    /** Carries out an effect at the next tick, as if a module had asked for it. Grants are not checked. */
    public void perform(Effect effect, W world) {
        services.agenda().add(name, effect, () -> performer.perform(effect, world));
    }

    /** Does something that the game may refuse, such as making an item that a module named, and logs a refusal. */
    public void attempt(String what, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException failure) {
            services.warnings().warn(name, what + " failed", failure);
        }
    }

    void join(E player) {
        services.agenda().add(() -> performer.addViewer(player));
        send(Event.about(EventKind.JOIN, snapshots.full(player)), player, null);
    }

    void leave(E player, String reason) {
        send(Event.about(EventKind.LEAVE, snapshots.full(player)).because(reason), player, null);
        services.agenda().add(() -> performer.removeViewer(player));
    }

    /** Returns whether a module cancelled the command. */
    boolean command(@Nullable E sender, String command, String args, List<String> permissions) {
        Entity snapshot = sender == null
                ? null
                : snapshots.detailed(sender).with("permissions", permissions).build();
        return send(Event.command(snapshot, command, args), sender, null).cancelled();
    }

    void tick() {
        attempt("moving the floating texts", performer::tick);
        for (DueTimer timer : dispatch(Event.tick(1), null).timers()) {
            E owner = snapshots.find(timer.owner());
            if (timer.owner() == null || (owner != null && worlds.contains(game.world(owner)))) {
                Event event = timer.event(snapshots.fullOrNull(owner));
                dispatch(event.nearby(snapshots.nearby(owner, timer.radius())), worldOf(owner));
            } else {
                // It may only be on disk, so its state is kept and its timers wait for it.
                Entity absent = Entity.builder(timer.owner(), "").build();
                dispatch(Event.about(EventKind.REMOVE, absent).because("unloaded"), null);
            }
        }
        if (pruneTicks != null && ticks++ % TICKS_BETWEEN_PRUNES == 0) {
            map.prune(pruneTicks).effects().forEach(effect -> perform(effect, worlds.getFirst()));
        }
    }

    private Event detail(Event event, Hit<E> hit) {
        hit.notes().forEach(event::note);
        event.by(snapshots.fullOrNull(hit.attacker())).through(snapshots.fullOrNull(hit.source()));
        // A projectile lands long after the effect that launched it has been carried out.
        if (snapshots.origin(hit.source()) instanceof Effect.Launch launch) {
            event.causedBy(launch.cause());
        }
        return event.using(hit.weapon().get()).from(hit.origin());
    }

    /** Takes the snapshots and sends the event only if a module wants it. */
    private @Nullable Outcome offer(EventKind kind, E subject, @Nullable E attacker, Supplier<Event> event) {
        OptionalDouble radius = interest(kind, subject, attacker);
        return radius.isEmpty()
                ? null
                : tryDispatch(event.get().nearby(snapshots.nearby(subject, radius.getAsDouble())), worldOf(subject));
    }

    private Outcome send(Event event, @Nullable E subject, @Nullable E attacker) {
        addNearby(event, subject, attacker);
        return dispatch(event, worldOf(subject));
    }

    private void addNearby(Event event, @Nullable E subject, @Nullable E attacker) {
        event.nearby(snapshots.nearby(
                subject, interest(event.kind(), subject, attacker).orElse(0)));
    }

    private OptionalDouble interest(EventKind kind, @Nullable E subject, @Nullable E attacker) {
        try {
            return map.wants(kind)
                    ? map.interest(kind, snapshots.outline(subject), snapshots.outline(attacker))
                    : OptionalDouble.empty();
        } catch (TussleException refused) {
            warn(refused);
            return OptionalDouble.empty();
        }
    }

    private Outcome dispatch(Event event, @Nullable W world) {
        Outcome outcome = tryDispatch(event, world);
        return outcome == null ? UNCHANGED : outcome;
    }

    /** Returns null if the engine refuses the event, in which case the game goes its own way. */
    private @Nullable Outcome tryDispatch(Event event, @Nullable W where) {
        W world = where != null ? where : worlds.stream().findFirst().orElse(null);
        if (world == null) {
            return null;
        }
        Effect current = services.agenda().current();
        Cause cause = current == null ? null : current.cause();
        if (cause != null) {
            event.causedBy(cause);
        }
        try {
            Outcome outcome = map.handle(event.on(game.difficulty(world)));
            outcome.effects().forEach(effect -> perform(effect, world));
            return outcome;
        } catch (TussleException refused) {
            warn(refused);
            return null;
        }
    }

    private @Nullable W worldOf(@Nullable E entity) {
        W world = entity == null ? null : game.world(entity);
        return worlds.contains(world) ? world : null;
    }

    private void warn(TussleException refused) {
        // A world can be unloaded while another thread is in a handler for it.
        if (refused.kind() != TussleException.Kind.CLOSED) {
            services.warnings().warn(name, "the engine refused an event", refused);
        }
    }
}
