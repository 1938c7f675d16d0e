package dev.tussle.adapter;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Who is stunned, and until when. None of it is saved, so no stun outlives a crash. */
final class Stuns<W, E> {
    private final Host<W, E> host;
    private final Game<W, E> game;
    private final Actions<W, E> actions;
    private final Map<UUID, Stun<E>> stuns = new ConcurrentHashMap<>();

    Stuns(Host<W, E> host, Actions<W, E> actions) {
        this.host = host;
        this.game = host.game;
        this.actions = actions;
    }

    boolean has(E entity) {
        return !stuns.isEmpty() && stuns.containsKey(game.id(entity));
    }

    /** A shorter stun does not cut a longer one short, but 0 ticks ends it. */
    void start(E entity, long ticks) {
        if (ticks == 0) {
            end(entity);
        } else if (game.isLiving(entity) && game.health(entity) > 0) {
            boolean isNew = !has(entity);
            stuns.merge(
                    game.id(entity),
                    new Stun<>(entity, host.now() + ticks),
                    (old, next) -> old.until > next.until ? old : next);
            if (isNew) {
                actions.setStunned(entity, true);
            }
        }
    }

    /** Gives a new body what is left of the old one's stun. */
    void pass(E old, E body) {
        Stun<E> stun = stuns.get(game.id(old));
        if (stun != null) {
            end(old);
            host.later(() -> start(body, Math.max(0, stun.until - host.now())));
        }
    }

    void end(E entity) {
        Stun<E> stun = stuns.isEmpty() ? null : stuns.remove(game.id(entity));
        if (stun != null) {
            host.attempt("ending a stun", () -> actions.setStunned(stun.entity, false));
        }
    }

    /** Ends those that are over by this tick. */
    void endUpTo(long tick) {
        if (!stuns.isEmpty()) {
            stuns.values().stream().filter(stun -> stun.until <= tick).forEach(stun -> end(stun.entity));
        }
    }

    private record Stun<E>(E entity, long until) {}
}
