package dev.tussle.adapter;

import dev.tussle.Details.Listing;
import dev.tussle.Task.Body;
import dev.tussle.Task.Sweep;
import dev.tussle.Task.Swept;
import dev.tussle.Vector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the core what lies in the way of each of a map's projectiles, for one tick. */
final class Sweeps<W, E> {
    private static final Swept NOT_LOADED = new Swept(false, null, List.of(), null);

    /** Projectiles in the same cube of this side share one search of the game's entities. */
    private static final int CELL = 8;

    private final Host<W, E> host;
    private final Game<W, E> game;

    /** Nobody moves meanwhile, so each is read once. */
    private final Map<E, Body> bodies = new HashMap<>();

    private final Map<W, List<Body>> players = new HashMap<>();
    private final Map<Cell<W>, List<Body>> byCell = new HashMap<>();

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
        Vector to = sweep.to();
        List<Body> around = sweep.bodies() == Listing.PLAYERS
                ? players.computeIfAbsent(world, this::players)
                : byCell.computeIfAbsent(
                        new Cell<>(world, BlockPlace.of(to.times(1.0 / CELL)), (int) Math.ceil(sweep.reach())),
                        this::around);
        List<Body> found = new ArrayList<>();
        for (Body body : around) {
            if (body.position().distance(to) <= sweep.reach()) {
                found.add(body);
            }
        }
        return found;
    }

    /** Those within reach of any place in a cell. */
    private List<Body> around(Cell<W> cell) {
        Vector centre = cell.place.corner().plus(new Vector(0.5, 0.5, 0.5)).times(CELL);
        return attackable(game.near(cell.world, centre, cell.reach + CELL * Math.sqrt(3) / 2));
    }

    private List<Body> players(W world) {
        return attackable(game.players(world));
    }

    private List<Body> attackable(Collection<? extends E> entities) {
        return entities.stream().filter(game::canBeAttacked).map(this::body).toList();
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

    private record Cell<W>(W world, BlockPlace place, int reach) {}
}
