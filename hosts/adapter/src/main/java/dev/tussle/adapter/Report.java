package dev.tussle.adapter;

import dev.tussle.Details;
import dev.tussle.Event;
import dev.tussle.Outcome;
import dev.tussle.Parties;
import dev.tussle.Question;
import dev.tussle.Reply;
import dev.tussle.Snapshot;
import dev.tussle.Stage;
import dev.tussle.TussleException;
import dev.tussle.Worlds;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One event. It is sent with what the last of its sort needed, and again for as long as the core needs more. Each hit
 * makes one, so what only rarer events have is in subclasses.
 */
class Report<W, E> implements Consumer<Parties> {
    private final Host<W, E> host;
    final Event event;
    private final @Nullable E subject;

    @Nullable
    E attacker;

    @Nullable
    E source;

    @Nullable
    Hit<E> hit;

    /** Null to go by the last event of its sort. */
    @Nullable
    Details details;

    double listed;

    /** Adds what is costly to read, and is sent only in a whole event. */
    @Nullable
    Runnable rest;

    @Nullable
    Supplier<List<String>> permissions;

    Report(Host<W, E> host, Event event, @Nullable E subject) {
        this.host = host;
        this.event = event;
        this.subject = subject;
    }

    final Outcome send(double amount) {
        return send(subject == null ? null : host.game.world(subject), amount);
    }

    final Outcome send(@Nullable W world, double amount) {
        return send(world, host.route(world), amount);
    }

    /** If the event cannot be sent, the game goes its own way. */
    final Outcome send(@Nullable W world, Host.@Nullable Route<W, E> route, double amount) {
        Worlds worlds = host.worlds();
        try {
            if (worlds != null) {
                event.amount(amount).on(world == null ? "normal" : host.game.difficulty(world));
                return route == null
                        ? converse(worlds, world, host.name(world), null)
                        : converse(worlds, world, route.name(), route.attention());
            }
        } catch (TussleException refused) {
            host.warn("the engine refused an event", refused);
        }
        return Outcome.verdict(false, amount, Stage.BASE);
    }

    @Override
    public final void accept(Parties parties) {
        Game<W, E> game = host.game;
        Snapshots<W, E> snapshots = host.snapshots;
        if (subject != null) {
            Snapshot snapshot = parties.subject(snapshots.id(subject), game.kind(subject));
            if (permissions != null && details.isWhole()) {
                snapshot.with("permissions", permissions.get());
            }
            snapshots.write(subject, snapshot, parties, details, details.of().subject());
        }
        if (attacker != null) {
            Snapshot snapshot = parties.attacker(snapshots.id(attacker), game.kind(attacker));
            snapshots.write(attacker, snapshot, parties, details, details.of().attacker());
        }
        if (source != null) {
            Snapshot snapshot = parties.source(snapshots.id(source), game.kind(source));
            snapshots.write(source, snapshot, parties, details, details.of().source());
        }
        if (listed > 0) {
            addNearby(parties);
        }
    }

    void addItem() {
        if (hit != null && details.weapon()) {
            event.using(hit.weapon().apply(details.items()));
        }
    }

    void addNearby(Parties parties) {
        E centre = subject != null ? subject : attacker;
        if (centre != null) {
            host.snapshots.addNearby(centre, listed, parties, details, host.isInTask());
        }
    }

    /** The core bounds the rounds. */
    private Outcome converse(Worlds worlds, @Nullable W world, String name, @Nullable Attention<W, E> attention) {
        if (details == null) {
            details = attention == null ? Details.OUTLINE : attention.details(event.kind());
        }
        Consumer<Parties> writer = this;
        while (true) {
            addItem();
            Reply reply = worlds.report(name, event, details, listed, hit == null || hit.hasInvulnerability(), writer);
            if (reply.verdict() != null) {
                if (attention != null) {
                    attention.noteVerdict(reply, subject, worlds, name);
                }
                return reply.verdict();
            }
            add(reply, attention);
            if (!reply.questions().isEmpty()) {
                writer = answer(world, reply.questions());
            }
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
        E named = host.snapshots.find(needs.attacker());
        attacker = named != null ? named : attacker;
    }

    /** Returns what writes the parties, and those around each place that was asked about. */
    private Consumer<Parties> answer(@Nullable W world, List<Question> questions) {
        event.answers(host.places.answers(world, questions));
        List<Question> searches = questions.stream()
                .filter(question -> question.about().equals(Places.NEARBY) && Names.isInBounds(question.position()))
                .toList();
        return world == null || searches.isEmpty()
                ? this
                : andThen(parties -> host.snapshots.addSearched(world, searches, parties, details));
    }
}
