package dev.tussle.internal;

import dev.tussle.Effect;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a host changes its game. These are called only from {@link Host#tick} and {@link Host#close}, never inside one
 * of the game's own handlers. Throw for a name that the game does not know: the host logs it and carries on.
 */
public interface Actions<W, E> {
    /** The JSON names of the effects that this game cannot carry out, so that loading warns of them. */
    Set<String> unsupported();

    /**
     * Carries out an effect on an entity.
     *
     * @param other the attacker of a {@code Damage}, or whom a {@code SetTarget} is to attack
     */
    void apply(E target, Effect.OnEntity effect, @Nullable E other);

    /** Creates a mob, and returns it unless its spawn was cancelled. */
    @Nullable
    E summon(W world, Effect.Summon effect, @Nullable E owner, @Nullable E attack);

    /** Launches a projectile, and returns it. */
    E launch(W world, Effect.Launch effect, @Nullable E shooter);

    void explode(W world, Effect.Explosion effect, @Nullable E attacker);

    void drop(W world, Effect.DropItem effect);

    void showParticles(W world, Effect.Particle effect);

    void setGameRule(W world, Effect.GameRule effect);

    void runAsConsole(String command);

    /** Tells the server's other plugins. */
    void publish(CustomEvent<W, E> event);

    /** Registers a module's command, which calls {@link Commands#run}. Returns what unregisters it. */
    Runnable registerCommand(String name);
}
