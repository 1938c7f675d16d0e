package dev.tussle.internal;

import dev.tussle.Effect;
import dev.tussle.Entity;
import dev.tussle.EntityId;
import dev.tussle.Vector;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the game's entities into the engine's, in as much detail as their part in an event needs. */
final class Snapshots<W, E> {
    /** Fewer than the engine allows, so that an event with this many still fits its limit on size. */
    private static final int MAX_NEARBY = 256;

    /** Players are listed past that, up to this many in all, so that a reward or a boss bar reaches a whole crowd. */
    private static final int MAX_NEARBY_WITH_PLAYERS = 2048;

    private static final double MAX_RADIUS = 128;

    private final Game<W, E> game;

    /** The effect that summoned or launched an entity, of which the game keeps no record. */
    private final Map<E, Effect> origins = Collections.synchronizedMap(new WeakHashMap<>());

    Snapshots(Game<W, E> game) {
        this.game = game;
    }

    void setOrigin(E entity, Effect effect) {
        origins.put(entity, effect);
    }

    @Nullable
    Effect origin(@Nullable E entity) {
        return entity == null ? null : origins.get(entity);
    }

    @Nullable
    E find(@Nullable EntityId id) {
        return id instanceof EntityId.Uuid uuid ? game.find(uuid.value()) : null;
    }

    /** Enough to ask whether any module wants an event. */
    @Nullable
    Entity outline(@Nullable E entity) {
        return entity == null ? null : game.outline(entity).build();
    }

    /** A party to an event. */
    Entity full(E entity) {
        return detailed(entity).build();
    }

    @Nullable
    Entity fullOrNull(@Nullable E entity) {
        return entity == null ? null : full(entity);
    }

    Entity.Builder detailed(E entity) {
        Entity.Builder snapshot = bystander(entity);
        game.addEquipment(entity, snapshot);
        game.forEachRelated(entity, (relation, other) -> relate(snapshot, relation, other));
        if (origin(entity) instanceof Effect.Summon summon) {
            relate(snapshot, "owner", find(summon.owner()));
        }
        return snapshot;
    }

    /** The others within a radius, nearest first. */
    List<Entity> nearby(@Nullable E entity, double radius) {
        if (entity == null || radius <= 0) {
            return List.of();
        }
        Vector centre = game.position(entity);
        double reach = Math.min(radius, MAX_RADIUS);
        List<? extends E> sorted = game.nearby(entity, reach).stream()
                .filter(other -> !other.equals(entity) && centre.distance(game.position(other)) <= reach)
                .sorted(Comparator.comparingDouble(other -> centre.distance(game.position(other))))
                .toList();
        return IntStream.range(0, sorted.size())
                .filter(place -> place < MAX_NEARBY || game.isPlayer(sorted.get(place)))
                .limit(MAX_NEARBY_WITH_PLAYERS)
                .mapToObj(place -> bystander(sorted.get(place)).build())
                .toList();
    }

    private Entity.Builder bystander(E entity) {
        Entity.Builder snapshot = game.outline(entity);
        game.addProperties(entity, snapshot);
        return snapshot;
    }

    private void relate(Entity.Builder snapshot, String relation, @Nullable E other) {
        if (other != null) {
            snapshot.relate(relation, bystander(other).build());
        }
    }
}
