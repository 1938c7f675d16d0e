package dev.tussle.adapter;

import dev.tussle.Vector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the players near each of a tick's many timers. Nobody walks while those run, so the players are sorted once.
 * Only the thread that takes tasks may search.
 */
final class PlayerSearch<W, E> {
    /** Up to this many searches are quicker without the sorting. */
    private static final int FEW = 8;

    private final Game<W, E> game;

    /** Each world's players, from west to east. */
    private final Map<W, List<Placed<E>>> sorted = new HashMap<>();

    private int searches;
    private volatile boolean isStale;

    PlayerSearch(Game<W, E> game) {
        this.game = game;
    }

    /** A player has come, gone or moved. Any thread may say so. */
    void forget() {
        isStale = true;
    }

    /** Lets go of the players once a tick's tasks are done. */
    void clear() {
        isStale = false;
        sorted.clear();
        searches = 0;
    }

    /** As {@link Game#nearbyPlayers}. */
    Collection<? extends E> near(E centre, double radius) {
        if (isStale) {
            clear();
        }
        W world = game.world(centre);
        if (++searches <= FEW || world == null) {
            return game.nearbyPlayers(centre, radius);
        }
        List<Placed<E>> players = sorted.computeIfAbsent(world, this::sort);
        Vector at = game.position(centre);
        List<E> near = new ArrayList<>();
        for (int index = firstEastOf(players, at.x() - radius); index < players.size(); index++) {
            Placed<E> placed = players.get(index);
            if (placed.x > at.x() + radius) {
                break;
            }
            // An effect of an earlier timer may have killed them.
            if (Math.abs(placed.z - at.z()) <= radius && game.isListed(placed.player)) {
                near.add(placed.player);
            }
        }
        return near;
    }

    private List<Placed<E>> sort(W world) {
        List<Placed<E>> players = new ArrayList<>();
        for (E player : game.players(world)) {
            Vector at = game.position(player);
            players.add(new Placed<>(at.x(), at.z(), player));
        }
        players.sort(Comparator.comparingDouble(Placed::x));
        return players;
    }

    private static int firstEastOf(List<? extends Placed<?>> players, double x) {
        int found = Collections.<Placed<?>>binarySearch(
                players, new Placed<>(x, 0, ""), (one, key) -> one.x < key.x ? -1 : 1);
        return -found - 1;
    }

    private record Placed<E>(double x, double z, E player) {}
}
