package dev.tussle.adapter;

import dev.tussle.Details;
import dev.tussle.Effect;
import dev.tussle.Event;
import dev.tussle.EventKind;
import dev.tussle.Item;
import dev.tussle.Outcome;
import dev.tussle.Parties;
import dev.tussle.Reply;
import dev.tussle.Snapshot;
import dev.tussle.Stage;
import dev.tussle.TussleException;
import dev.tussle.Worlds;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.kyori.adventure.text.Component;
import org.jspecify.annotations.Nullable;

/**
 * Tells the rules what happens. Call these from inside the game's handlers, on any thread, and apply the verdicts that
 * they return. In a world with no map they change nothing. Effects wait for {@link Host#tick}.
 */
public final class Reports<W, E> {
    private final Host<W, E> host;
    private final Game<W, E> game;
    private final Snapshots<W, E> snapshots;

    Reports(Host<W, E> host, Game<W, E> game, Snapshots<W, E> snapshots) {
        this.host = host;
        this.game = game;
        this.snapshots = snapshots;
    }

    /** A mob is entering a world, or has been {@code loaded}. Returns whether it may. */
    public boolean spawn(E mob, W world, String reason) {
        return !new Report(event(EventKind.SPAWN).because(reason), mob)
                .send(world, 0)
                .cancelled();
    }

    /**
     * A mob is turning into another, as a zombie does when it has {@code drowned}. Call it before the new body's
     * {@link #spawn}, once that body has the old one's tags. Returns whether it may.
     */
    public boolean convert(E old, E body, W world, String reason) {
        snapshots.lineages.inherit(old, body);
        Report report = new Report(event(EventKind.CONVERT).because(reason), body);
        report.source = old;
        boolean isAllowed = !report.send(world, 0).cancelled();
        if (isAllowed) {
            snapshots.lineages.passMinions(old, body, world);
        }
        return isAllowed;
    }

    /** A slime is splitting, and this piece gets its summoner. Call it before the piece's {@link #spawn}. */
    public void split(E slime, E piece) {
        snapshots.lineages.inherit(slime, piece);
    }

    /** A mob has {@code despawned} or been {@code unloaded}, or its spawn was {@code cancelled}. A death needs no call. */
    public void remove(E mob, W world, String reason) {
        new Report(event(EventKind.REMOVE).because(reason), mob).send(world, 0);
    }

    /** A player has joined the server or changed world. */
    public void enter(E player, W world) {
        snapshots.players.forget();
        new Report(event(EventKind.JOIN), player).send(world, 0);
    }

    /** A player is being teleported, or is respawning. */
    public void teleported() {
        snapshots.players.forget();
    }

    /** A player has {@code quit} or been {@code kicked}, or is leaving because of a {@code shutdown}. */
    public void quit(E player, String reason) {
        snapshots.players.forget();
        new Report(event(EventKind.LEAVE).because(reason), player).send(0);
    }

    /**
     * Whether a hit may go unreported, if it is to take no more than this much health and its victim is not in its
     * invulnerability ticks. That is so in a world with no map. Asking spares a game the making of a {@link Hit}.
     */
    public boolean ignores(E victim, @Nullable E attacker, double amount) {
        var route = host.route(game.world(victim));
        return route == null
                || (route.attention().ignoresHurt(victim, attacker)
                        && route.attention().ignoresDamaged(victim, attacker, amount));
    }

    /**
     * Damage is about to happen. Apply the amount and stage that come back, even if no module was asked. In the victim's
     * invulnerability ticks, give the whole amount and the note {@link Hit#IMMUNITY}. What comes back is then only the part
     * beyond the last hit.
     */
    public Outcome hurt(Hit<E> hit, double amount) {
        W world = game.world(hit.victim());
        var route = host.route(world);
        return route != null
                        && route.attention().ignoresHurt(hit.victim(), hit.attacker())
                        && !hit.notes().containsKey(Hit.IMMUNITY)
                ? Outcome.verdict(false, amount, Stage.BASE)
                : report(EventKind.HURT, hit).send(world, route, amount);
    }

    /**
     * A hit is certain to land, and to take this much health, which may be more than is left. Call it before the game
     * takes any, and take what it returns. That is less for a mob with more health than the game can hold.
     */
    public double damaged(Hit<E> hit, double amount) {
        W world = game.world(hit.victim());
        var route = host.route(world);
        return route != null && route.attention().ignoresDamaged(hit.victim(), hit.attacker(), amount)
                ? amount
                : report(EventKind.DAMAGED, hit).send(world, route, amount).amount();
    }

    /** An entity has died. The core adds the hit that killed it. Apply the message, drops and experience that come back. */
    public Outcome death(E victim, Supplier<@Nullable Component> message, Supplier<List<Item>> drops, int experience) {
        Hit<E> none = new Hit<>(victim, "minecraft:generic", null, null, detail -> null, null, Map.of(), false);
        return death(none, message, drops, experience);
    }

    /** As above, for a game that names a cause. It stands if no {@link #damaged} took the last of the health. */
    public Outcome death(
            Hit<E> cause, Supplier<@Nullable Component> message, Supplier<List<Item>> drops, int experience) {
        Report report = report(EventKind.DEATH, cause);
        report.rest = () -> {
            Component own = message.get();
            report.event.message(own == null ? null : Components.toJson(own)).drops(drops.get(), experience);
        };
        return report.send(0);
    }

    /** Healing is about to happen. Apply the verdict that comes back. */
    public Outcome heal(E entity, double amount, String reason) {
        return new Report(event(EventKind.HEAL).because(reason), entity).send(amount);
    }

    /** Healing of up to this amount is certain. Call it before the game adds any health, and add what it returns. */
    public double healed(E entity, double amount, String reason) {
        return new Report(event(EventKind.HEALED).because(reason), entity)
                .send(amount)
                .amount();
    }

    /** A player has gained an item, by any means. */
    public void gained(E player, Supplier<Item> item) {
        Event event = event(EventKind.ITEM);
        Report report = new Report(event, player);
        report.rest = () -> event.using(item.get());
        report.send(0);
    }

    /** Passes another plugin's custom event to the modules that subscribe to its name. */
    public void custom(CustomEvent<W, E> custom) {
        Report report = new Report(Event.custom(null, custom.name(), custom.data()), custom.entity());
        report.attacker = custom.attacker();
        report.send(custom.world(), 0);
    }

    /** Returns whether the game must drop the command. */
    boolean command(
            @Nullable E sender,
            @Nullable W world,
            String line,
            List<String> aliases,
            Supplier<List<String>> permissions) {
        Report report = new Report(Event.command(null, "", line).note("aliases", aliases), sender);
        report.permissions = permissions;
        return report.send(world, 0).cancelled();
    }

    void tick(W world) {
        new Report(Event.tick(1), null).send(world, 0);
    }

    void timer(Event event, @Nullable E owner, W world, double radius, Details details) {
        Report report = new Report(event, owner);
        report.details = details;
        report.listed = radius;
        report.send(world, 0);
    }

    private static Event event(EventKind kind) {
        return Event.about(kind, null);
    }

    private Report report(EventKind kind, Hit<E> hit) {
        Event event = event(kind).damageType(hit.damageType()).from(hit.origin());
        if (!hit.notes().isEmpty()) {
            hit.notes().forEach(event::note);
        }
        Report report = new Report(event, hit.victim());
        report.hit = hit;
        report.attacker = hit.attacker();
        if (hit.source() != null && !hit.source().equals(hit.attacker())) {
            report.source = hit.source();
            // A projectile lands long after the effect that launched it has been carried out.
            Effect.Launch launch = snapshots.launches.get(report.source);
            event.causedBy(launch == null ? null : launch.cause());
        }
        return report;
    }

    /** One event. It is sent with what the last of its sort needed, and again if the core needs more. */
    private final class Report implements Consumer<Parties> {
        private final Event event;
        private final @Nullable E subject;
        private @Nullable E attacker;
        private @Nullable E source;
        private @Nullable Hit<E> hit;

        /** Null to go by the last event of its sort. */
        private @Nullable Details details;

        private double listed;

        /** Adds what is costly to read, and is sent only in a whole event. */
        private @Nullable Runnable rest;

        private @Nullable Supplier<List<String>> permissions;

        Report(Event event, @Nullable E subject) {
            this.event = event;
            this.subject = subject;
        }

        Outcome send(double amount) {
            return send(subject == null ? null : game.world(subject), amount);
        }

        Outcome send(@Nullable W world, double amount) {
            return send(world, host.route(world), amount);
        }

        /** If the event cannot be sent, the game goes its own way. */
        Outcome send(@Nullable W world, Host.@Nullable Route<W, E> route, double amount) {
            Worlds worlds = host.worlds();
            try {
                if (worlds != null) {
                    event.amount(amount).on(world == null ? "normal" : game.difficulty(world));
                    return route == null
                            ? converse(worlds, host.name(world), null)
                            : converse(worlds, route.name(), route.attention());
                }
            } catch (TussleException refused) {
                host.warn("the engine refused an event", refused);
            }
            return Outcome.verdict(false, amount, Stage.BASE);
        }

        private Outcome converse(Worlds worlds, String world, @Nullable Attention<W, E> attention) {
            if (details == null) {
                details = attention == null ? Details.OUTLINE : attention.details(event.kind());
            }
            while (true) {
                if (hit != null && details.weapon()) {
                    event.using(hit.weapon().apply(details.items()));
                }
                Reply reply =
                        worlds.report(world, event, details, listed, hit == null || hit.hasInvulnerability(), this);
                if (reply.verdict() != null) {
                    if (attention != null) {
                        attention.noteVerdict(reply, subject, worlds, world);
                    }
                    return reply.verdict();
                }
                add(reply, attention);
            }
        }

        private void add(Reply needs, @Nullable Attention<W, E> attention) {
            if (attention != null) {
                attention.noteNeeds(event.kind(), needs);
            }
            if (rest != null && needs.details().isWhole() && !details.isWhole()) {
                rest.run();
            }
            details = needs.details();
            listed = needs.radius();
            E named = snapshots.find(needs.attacker());
            attacker = named != null ? named : attacker;
        }

        @Override
        public void accept(Parties parties) {
            if (subject != null) {
                Snapshot snapshot = parties.subject(snapshots.id(subject), game.kind(subject));
                if (permissions != null && details.isWhole()) {
                    snapshot.with("permissions", permissions.get());
                }
                snapshots.write(
                        subject, snapshot, parties, details, details.of().subject());
            }
            if (attacker != null) {
                snapshots.write(
                        attacker,
                        parties.attacker(snapshots.id(attacker), game.kind(attacker)),
                        parties,
                        details,
                        details.of().attacker());
            }
            if (source != null) {
                snapshots.write(
                        source,
                        parties.source(snapshots.id(source), game.kind(source)),
                        parties,
                        details,
                        details.of().source());
            }
            E centre = subject != null ? subject : attacker;
            if (listed > 0 && centre != null) {
                snapshots.addNearby(centre, listed, parties, details, host.isInTask());
            }
        }
    }
}
