package dev.tussle.adapter;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;

/**
 * Blocks that are shown, or set, for a time. Where several overlap, the newest is on top, and the place is put back as it
 * was when the last of them ends.
 */
final class TimedBlocks<W> {
    static final int MAX_PER_MAP = 65_536;

    private final Host<W, ?> host;
    private final Change<W> change;
    private final BiConsumer<W, BlockPlace> putBack;

    /** The oldest first. */
    private final Map<Spot<W>, List<Layer<W>>> layers = new HashMap<>();

    private final NavigableSet<Layer<W>> byEnd =
            new TreeSet<>(Comparator.<Layer<W>>comparingLong(Layer::until).thenComparingLong(Layer::number));

    private final Map<Integer, Integer> countByMap = new HashMap<>();
    private long made;

    TimedBlocks(Host<W, ?> host, Change<W> change, BiConsumer<W, BlockPlace> putBack) {
        this.host = host;
        this.change = change;
        this.putBack = putBack;
    }

    synchronized void add(int map, W world, BlockPlace at, String block, long ticks) {
        if (countByMap.getOrDefault(map, 0) >= MAX_PER_MAP) {
            throw new IllegalStateException("the map already has " + MAX_PER_MAP + " such blocks");
        }
        if (!change.to(world, at, block)) {
            return;
        }
        Layer<W> top = new Layer<>(new Spot<>(world, at), block, host.now() + ticks, map, made++);
        List<Layer<W>> here = layers.computeIfAbsent(top.spot, spot -> new ArrayList<>());
        // Those that end no later would never be seen again.
        while (!here.isEmpty() && here.getLast().until <= top.until) {
            forget(here.removeLast());
        }
        here.add(top);
        byEnd.add(top);
        countByMap.merge(map, 1, Integer::sum);
    }

    synchronized boolean has(W world, BlockPlace at) {
        return !layers.isEmpty() && layers.containsKey(new Spot<>(world, at));
    }

    /** Ends all that are at a place, and returns whether there were any. */
    synchronized boolean endAt(W world, BlockPlace at) {
        List<Layer<W>> here = List.copyOf(layers.getOrDefault(new Spot<>(world, at), List.of()));
        here.forEach(this::end);
        return !here.isEmpty();
    }

    synchronized void endUpTo(long tick) {
        while (!byEnd.isEmpty() && byEnd.first().until <= tick) {
            end(byEnd.first());
        }
    }

    /** Ends those whose world and map, by its id, pass a test. */
    synchronized void endIf(BiPredicate<W, Integer> isOver) {
        byEnd.reversed().stream()
                .filter(layer -> isOver.test(layer.spot.world, layer.map))
                .toList()
                .forEach(this::end);
    }

    private void end(Layer<W> layer) {
        Spot<W> spot = layer.spot;
        List<Layer<W>> here = layers.get(spot);
        boolean wasOnTop = here.getLast().equals(layer);
        here.remove(layer);
        forget(layer);
        if (here.isEmpty()) {
            layers.remove(spot);
        }
        // A game puts the blocks of an unloaded chunk back when it loads.
        if (wasOnTop && host.game.isLoaded(spot.world, spot.at.corner())) {
            host.attempt("putting a block back", () -> {
                if (here.isEmpty()) {
                    putBack.accept(spot.world, spot.at);
                } else {
                    change.to(spot.world, spot.at, here.getLast().block);
                }
            });
        }
    }

    private void forget(Layer<W> layer) {
        byEnd.remove(layer);
        countByMap.computeIfPresent(layer.map, (map, count) -> count == 1 ? null : count - 1);
    }

    interface Change<W> {
        /** Returns false if the place must stay as it is. */
        boolean to(W world, BlockPlace at, String block);
    }

    private record Spot<W>(W world, BlockPlace at) {}

    private record Layer<W>(Spot<W> spot, String block, long until, int map, long number) {}
}
