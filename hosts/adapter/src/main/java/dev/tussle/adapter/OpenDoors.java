package dev.tussle.adapter;

import dev.tussle.Vector;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;

/** The doors that mobs have opened. They are kept apart from a mob's goals, so that one who dies leaves none open. */
final class OpenDoors<W, E> {
    /** A door is shut once the mob's side is this far from the middle of its block. */
    private static final double CLEAR = 1.25;

    private final Host<W, E> host;
    private final Game<W, E> game;
    private final Queue<Door<W, E>> doors = new ConcurrentLinkedQueue<>();

    OpenDoors(Host<W, E> host) {
        this.host = host;
        this.game = host.game;
    }

    void add(E mob, W world, BlockPlace at, Runnable shut) {
        doors.add(new Door<>(mob, world, new Vector(at.x() + 0.5, at.y(), at.z() + 0.5), shut));
    }

    void shutThoseLeft() {
        if (!doors.isEmpty()) {
            doors.stream().filter(door -> !isHeld(door)).toList().forEach(this::shut);
        }
    }

    void shutAllIn(Predicate<W> worlds) {
        doors.stream().filter(door -> worlds.test(door.world)).toList().forEach(this::shut);
    }

    private boolean isHeld(Door<W, E> door) {
        E mob = game.find(game.id(door.mob));
        if (mob == null || !door.world.equals(game.world(mob))) {
            return false;
        }
        Vector at = game.position(mob);
        return Math.hypot(at.x() - door.middle.x(), at.z() - door.middle.z()) <= game.width(mob) / 2 + CLEAR;
    }

    private void shut(Door<W, E> door) {
        doors.remove(door);
        host.attempt("shutting a door", () -> {
            if (game.isLoaded(door.world, door.middle)) {
                door.shut.run();
            }
        });
    }

    private record Door<W, E>(E mob, W world, Vector middle, Runnable shut) {}
}
