package dev.tussle.adapter;

import dev.tussle.Effect;
import dev.tussle.EntityId;
import dev.tussle.Task;
import dev.tussle.Vector;
import dev.tussle.Worlds;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What an effect may reach: the worlds of its map. It is good only while that effect is carried out. */
public final class Scene<W, E> {
    final Host<W, E> host;
    final Task task;

    /** Null if the map has been closed since. */
    final Worlds.@Nullable Binding map;

    Scene(Host<W, E> host, Task task, Worlds.@Nullable Binding map) {
        this.host = host;
        this.task = task;
        this.map = map;
    }

    public Host<W, E> host() {
        return host;
    }

    /** The world of the event that led to the effect, unless it has been unloaded or given another map since. */
    public @Nullable W world() {
        return map != null && map.worlds().contains(task.world()) ? host.world(task.world()) : null;
    }

    /** The worlds of the map. */
    public List<W> worlds() {
        return map == null
                ? List.of()
                : map.worlds().stream()
                        .map(host::world)
                        .filter(Objects::nonNull)
                        .toList();
    }

    /** An entity in one of the map's worlds. A map's modules cannot reach one in another map's. */
    public @Nullable E find(@Nullable EntityId id) {
        E entity = host.snapshots.find(id);
        return entity != null && map != null && map.worlds().contains(host.name(host.game.world(entity)))
                ? entity
                : null;
    }

    /** The players whom the effect is for. */
    public List<E> players() {
        List<E> players = new ArrayList<>(task.players().size());
        for (EntityId id : task.players()) {
            E player = host.snapshots.find(id);
            if (player != null) {
                players.add(player);
            }
        }
        return players;
    }

    /** Where to show a particle effect: at each point of its shape, or else at its one position. */
    public List<Vector> points(Effect.Particle effect) {
        return task.points().isEmpty() ? List.of(effect.position()) : task.points();
    }

    /** Says that the effect has made this mob or projectile. Call it before the entity enters the world. */
    public void made(E entity) {
        if (task.effect() instanceof Effect.Launch launch) {
            host.snapshots.launches.put(entity, launch);
        } else if (task.effect() instanceof Effect.Summon summon) {
            E summoner = find(summon.owner());
            if (summoner != null) {
                host.snapshots.lineages.summoned(entity, summoner);
            }
        }
    }

    /** Logs that a summon came to nothing, and why, at most once a minute for each kind. */
    public void refused(Effect.Summon summon, String why) {
        Vector at = summon.position();
        warn(
                "`" + summon.kind() + "` could not be summoned",
                String.format(Locale.ROOT, "at %.0f %.0f %.0f in `%s`, %s", at.x(), at.y(), at.z(), task.world(), why));
    }

    /** Logs that an entity of this kind cannot have something, such as {@code the property `baby`}, at most once a minute. */
    public void cannotTake(E target, String what) {
        warn("`" + host.game.kind(target) + "` cannot take " + what, "it stays as it is");
    }

    void warn(String trouble, String detail) {
        host.warn((map == null ? "" : map.name() + ": ") + trouble, detail);
    }

    void onTarget(Effect.OnEntity effect, Consumer<E> action) {
        if (effect instanceof Effect.Teleport teleport && !Names.isInBounds(teleport.position())) {
            throw new IllegalArgumentException("that place is outside the world");
        }
        E target = find(effect.target());
        if (target != null) {
            if (effect instanceof Effect.SetTarget) {
                host.behaviours.targeting.noteOrder(target);
            }
            action.accept(target);
        }
    }

    /** A player can be in a world before its map has heard of them. */
    void onMob(Effect.OnEntity effect, Consumer<E> action) {
        onTarget(effect, target -> {
            if (!host.game.isPlayer(target)) {
                action.accept(target);
            }
        });
    }

    void atPlace(Effect.AtPlace effect, Consumer<W> action) {
        W world = world();
        if (world != null && Names.isInBounds(effect.position()) && host.game.isLoaded(world, effect.position())) {
            action.accept(world);
        } else if (world != null && effect instanceof Effect.Summon summon) {
            refused(summon, "that place is not loaded");
        }
    }
}
