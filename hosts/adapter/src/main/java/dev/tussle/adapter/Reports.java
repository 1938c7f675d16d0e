package dev.tussle.adapter;

import dev.tussle.Details;
import dev.tussle.Details.ItemDetail;
import dev.tussle.Effect;
import dev.tussle.Event;
import dev.tussle.EventKind;
import dev.tussle.Item;
import dev.tussle.Outcome;
import dev.tussle.Parties;
import dev.tussle.Stage;
import dev.tussle.Task;
import dev.tussle.Vector;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
        Report<W, E> report = new Report<>(host, event(EventKind.SPAWN).because(reason), mob);
        boolean isAllowed = !report.send(world, 0).cancelled();
        if (isAllowed && host.map(world) != null) {
            host.behaviours.restore(mob);
        }
        return isAllowed;
    }

    /**
     * A mob is turning into another, as a zombie does when it has {@code drowned}. Call it before the new body's
     * {@link #spawn}, once that body has the old one's tags. Returns whether it may.
     */
    public boolean convert(E old, E body, W world, String reason) {
        snapshots.lineages.inherit(old, body);
        Report<W, E> report = new Report<>(host, event(EventKind.CONVERT).because(reason), body);
        report.source = old;
        boolean isAllowed = !report.send(world, 0).cancelled();
        if (isAllowed) {
            snapshots.lineages.passMinions(old, body, world);
            host.behaviours.inherit(old, body);
            host.behaviours.restore(body);
            host.behaviours.stuns.pass(old, body);
        }
        return isAllowed;
    }

    /** A slime is splitting, and this piece gets its summoner, goals and enemies. Call it before the piece's {@link #spawn}. */
    public void split(E slime, E piece) {
        snapshots.lineages.inherit(slime, piece);
        host.behaviours.inherit(slime, piece);
    }

    /** A mob has {@code despawned} or been {@code unloaded}, or its spawn was {@code cancelled}. A death needs no call. */
    public void remove(E mob, W world, String reason) {
        new Report<>(host, event(EventKind.REMOVE).because(reason), mob).send(world, 0);
        host.behaviours.forget(mob);
    }

    /** A player has joined the server or changed world. */
    public void enter(E player, W world) {
        snapshots.players.forget();
        new Report<>(host, event(EventKind.JOIN), player).send(world, 0);
    }

    /** A player is being teleported, or is respawning. */
    public void teleported() {
        snapshots.players.forget();
    }

    /** A player has {@code quit} or been {@code kicked}, or is leaving because of a {@code shutdown}. */
    public void quit(E player, String reason) {
        snapshots.players.forget();
        new Report<>(host, event(EventKind.LEAVE).because(reason), player).send(0);
        host.behaviours.forget(player);
    }

    /**
     * Whether a hit may go unreported, if it is to take no more than this much health and its victim is not in its
     * invulnerability ticks. That is so in a world with no map. Asking spares a game the making of a {@link Hit}.
     */
    public boolean ignores(E victim, @Nullable E attacker, double amount) {
        var route = host.route(game.world(victim));
        return route == null
                || (route.attention().ignoresHurt(victim, attacker)
                        && route.attention().ignoresDamaged(victim, attacker, amount)
                        && !host.behaviours.targeting.turnsOnAttackers(victim));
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
        host.behaviours.targeting.noteHit(hit.victim(), hit.attacker());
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
        Report<W, E> report = report(EventKind.DEATH, cause);
        report.rest = () -> {
            Component own = message.get();
            report.event.message(own == null ? null : Components.toJson(own)).drops(drops.get(), experience);
        };
        Outcome outcome = report.send(0);
        host.behaviours.stuns.end(cause.victim());
        return outcome;
    }

    /** Healing is about to happen. Apply the verdict that comes back. */
    public Outcome heal(E entity, double amount, String reason) {
        return new Report<>(host, event(EventKind.HEAL).because(reason), entity).send(amount);
    }

    /** Healing of up to this amount is certain. Call it before the game adds any health, and add what it returns. */
    public double healed(E entity, double amount, String reason) {
        return new Report<>(host, event(EventKind.HEALED).because(reason), entity)
                .send(amount)
                .amount();
    }

    /** A player has gained an item, by any means. */
    public void gained(E player, Supplier<Item> item) {
        Event event = event(EventKind.ITEM);
        Report<W, E> report = new Report<>(host, event, player);
        report.rest = () -> event.using(item.get());
        report.send(0);
    }

    /** A player has right-clicked a mob with their main hand. Returns whether the click may go on. */
    public boolean interact(E mob, E player, Function<ItemDetail, @Nullable Item> held) {
        Report<W, E> report = withItem(EventKind.INTERACT, mob, held);
        report.attacker = player;
        return isAllowed(report, mob);
    }

    /** A player has right-clicked the air or a block with an item in their main hand. Returns whether they may use it. */
    public boolean use(E player, Function<ItemDetail, Item> held) {
        return isAllowed(withItem(EventKind.USE, player, held), player);
    }

    /**
     * An entity is about to shoot or throw. Returns whether it may, as it may not while it is stunned. What a
     * {@code launch} effect has {@linkplain Scene#made made} is no shot.
     */
    public boolean shoot(E shooter, E projectile, Function<ItemDetail, @Nullable Item> bow) {
        Report<W, E> report = withItem(EventKind.SHOOT, shooter, bow);
        report.source = projectile;
        return snapshots.launches.containsKey(projectile) || (!host.isStunned(shooter) && isAllowed(report, shooter));
    }

    /** Passes another plugin's custom event to the modules that subscribe to its name. */
    public void custom(CustomEvent<W, E> custom) {
        Report<W, E> report = new Report<>(host, Event.custom(null, custom.name(), custom.data()), custom.entity());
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
        Report<W, E> report = new Report<>(host, Event.command(null, "", line).note("aliases", aliases), sender);
        report.permissions = permissions;
        return report.send(world, 0).cancelled();
    }

    void tick(W world) {
        new Report<>(host, Event.tick(1), null).send(world, 0);
    }

    void timer(Event event, @Nullable E owner, W world, double radius, Details details) {
        Report<W, E> report = new Report<>(host, event, owner);
        report.details = details;
        report.listed = radius;
        report.send(world, 0);
    }

    /** Reports an event that the core has asked for. */
    void due(Task.Due due, Details details, Scene<W, E> scene) {
        E entity = scene.find(due.entity());
        Vector origin = due.origin();
        W world = origin == null && entity != null ? game.world(entity) : scene.world();
        Report<W, E> report = new Report<>(host, event(due.kind()), entity) {
            @Override
            void addNearby(Parties parties) {
                if (origin == null) {
                    super.addNearby(parties);
                } else if (world != null && Names.isInBounds(origin)) {
                    snapshots.addNearby(world, origin, listed, parties, details);
                }
            }
        };
        report.attacker = scene.find(due.attacker());
        report.details = details;
        report.listed = due.radius();
        report.send(world, 0);
    }

    private boolean isAllowed(Report<W, E> report, E subject) {
        W world = game.world(subject);
        return host.map(world) == null || !report.send(world, 0).cancelled();
    }

    private Report<W, E> withItem(EventKind kind, E subject, Function<ItemDetail, ? extends @Nullable Item> item) {
        return new Report<>(host, event(kind), subject) {
            @Override
            void addItem() {
                event.using(item.apply(details.items()));
            }
        };
    }

    private static Event event(EventKind kind) {
        return Event.about(kind, null);
    }

    private Report<W, E> report(EventKind kind, Hit<E> hit) {
        Event event = event(kind).damageType(hit.damageType()).from(hit.origin());
        if (!hit.notes().isEmpty()) {
            hit.notes().forEach(event::note);
        }
        Report<W, E> report = new Report<>(host, event, hit.victim());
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
}
