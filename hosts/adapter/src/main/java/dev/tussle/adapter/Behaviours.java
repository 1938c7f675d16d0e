package dev.tussle.adapter;

import dev.tussle.Effect;
import java.util.List;

/** Keeps what rules have made of a mob's mind, its goals, enemies and stun, as it comes, changes body and goes. */
final class Behaviours<W, E> {
    final Targeting<W, E> targeting;
    final Stuns<W, E> stuns;
    final OpenDoors<W, E> doors;

    private final Host<W, E> host;
    private final Game<W, E> game;
    private final Actions<W, E> actions;

    Behaviours(Host<W, E> host, Actions<W, E> actions) {
        this.host = host;
        this.game = host.game;
        this.actions = actions;
        this.targeting = new Targeting<>(host, actions);
        this.stuns = new Stuns<>(host, actions);
        this.doors = new OpenDoors<>(host);
    }

    /** Returns whether it can have goals. */
    boolean setGoals(E mob, Effect.SetGoals effect) {
        Goals goals = Goals.of(effect, game.position(mob));
        boolean isTaken = actions.giveGoals(mob, goals);
        if (isTaken) {
            game.saveWith(mob, Goals.KEY, goals.toJson());
        }
        return isTaken;
    }

    void setEnemies(E mob, Effect.SetEnemies effect) {
        Enemies enemies = new Enemies(effect.enemies(), effect.spares());
        game.saveWith(mob, Enemies.KEY, enemies.toText());
        targeting.replace(mob, enemies);
    }

    /** Gives a new body, or a piece of a slime, the goals and enemies of the old one. */
    void inherit(E old, E body) {
        for (String key : List.of(Goals.KEY, Enemies.KEY)) {
            String saved = game.savedWith(old, key);
            if (saved != null) {
                game.saveWith(body, key, saved);
            }
        }
    }

    /** A mob has entered a world, and takes up what was saved with it. */
    void restore(E mob) {
        Enemies enemies = Enemies.parse(game.savedWith(mob, Enemies.KEY));
        if (enemies != null) {
            targeting.add(mob, enemies);
        }
        String saved = game.savedWith(mob, Goals.KEY);
        Goals goals = saved == null ? null : Goals.parse(saved);
        if (goals != null) {
            host.later(() -> {
                // The rules may have given it others meanwhile.
                if (saved.equals(game.savedWith(mob, Goals.KEY)) && game.find(game.id(mob)) != null) {
                    actions.giveGoals(mob, goals);
                }
            });
        }
    }

    /** An entity has left its world. */
    void forget(E entity) {
        targeting.forget(entity);
        stuns.end(entity);
    }

    void tick(long now) {
        stuns.endUpTo(now);
        targeting.tick(now);
        doors.shutThoseLeft();
    }
}
