package dev.tussle.adapter;

import dev.tussle.Details.Listing;
import dev.tussle.Task.Body;
import dev.tussle.Task.Sweep;
import dev.tussle.Task.Swept;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the core what lies in the way of each of a map's projectiles, for one tick. */
final class Sweeps<W, E> {
    private static final Swept NOT_LOADED = new Swept(false, null, List.of(), null);

    private final Host<W, E> host;
    private final Game<W, E> game;

    /** Nobody moves meanwhile, so each is read once. */
    private final Map<E, Body> bodies = new HashMap<>();

    private final Map<W, List<Body>> players = new HashMap<>();

    Sweeps(Host<W, E> host) {
        this.host = host;
        this.game = host.game;
    }

    List<Swept> answer(List<Sweep> sweeps) {
        return sweeps.stream().map(this::answer).toList();
    }

    private Swept answer(Sweep sweep) {
        W world = host.world(sweep.world());
        if (world == null || !Names.isInBounds(sweep.to()) || !game.isLoaded(world, sweep.to())) {
            return NOT_LOADED;
        }
        double wall = sweep.walls() ? host.places.walls.distance(world, sweep.from(), sweep.to()) : Walls.NONE;
        return new Swept(true, Double.isFinite(wall) ? wall : null, inReach(world, sweep), followed(world, sweep));
    }

    private List<Body> inReach(W world, Sweep sweep) {
        if (sweep.bodies() == Listing.NOBODY) {
            return List.of();
        }
        List<Body> found = new ArrayList<>();
        if (sweep.bodies() == Listing.PLAYERS) {
            for (Body player : players.computeIfAbsent(world, this::players)) {
                if (player.position().distance(sweep.to()) <= sweep.reach()) {
                    found.add(player);
                }
            }
        } else {
            for (E entity : game.near(world, sweep.to(), sweep.reach())) {
                if (game.canBeAttacked(entity)) {
                    found.add(body(entity));
                }
            }
        }
        return found;
    }

    private List<Body> players(W world) {
        return game.players(world).stream()
                .filter(game::canBeAttacked)
                .map(this::body)
                .toList();
    }

    private @Nullable Body followed(W world, Sweep sweep) {
        E entity = host.snapshots.find(sweep.follow());
        return entity != null && world.equals(game.world(entity)) ? body(entity) : null;
    }

    private Body body(E entity) {
        Body body = bodies.get(entity);
        if (body == null) {
            body = new Body(host.snapshots.id(entity), game.position(entity), game.width(entity), game.height(entity));
            bodies.put(entity, body);
        }
        return body;
    }
}
