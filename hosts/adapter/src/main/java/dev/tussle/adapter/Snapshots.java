package dev.tussle.adapter;

import dev.tussle.Details;
import dev.tussle.Details.ItemDetail;
import dev.tussle.Effect;
import dev.tussle.EntityId;
import dev.tussle.Item;
import dev.tussle.Parties;
import dev.tussle.Question;
import dev.tussle.Snapshot;
import dev.tussle.Vector;
import dev.tussle.Worlds;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the game's entities into a report, in as much detail as the core has asked for. */
final class Snapshots<W, E> {
    private static final int MAX_KNOWN_DETAILS = 1 << 16;

    /** The engine takes 4,096 nearby entities, and those around the event itself come first. */
    private static final int MAX_SEARCHED = 2048;

    private final Game<W, E> game;
    private final Properties<E> properties;

    /** The properties to read, by the number of the details. */
    private final Map<Integer, List<BiConsumer<E, Snapshot>>> readers = new ConcurrentHashMap<>();

    final Lineages<W, E> lineages;
    final PlayerSearch<W, E> players;

    /** The effect that launched a projectile, of which the game keeps no record. */
    final Map<E, Effect.Launch> launches = Collections.synchronizedMap(new WeakHashMap<>());

    Snapshots(Game<W, E> game, Map<W, String> worldNames, Predicate<E> isStunned) {
        this.game = game;
        this.properties = game.properties().add("world", (entity, snapshot) -> {
            W world = game.world(entity);
            String name = world == null ? null : worldNames.get(world);
            if (name != null) {
                snapshot.with("world", name);
            }
        });
        properties.add("stunned", (entity, snapshot) -> {
            if (game.isLiving(entity)) {
                snapshot.with("stunned", isStunned.test(entity));
            }
        });
        this.players = new PlayerSearch<>(game);
        this.lineages = new Lineages<>(game);
    }

    @Nullable
    E find(@Nullable EntityId id) {
        return id instanceof EntityId.Uuid uuid ? game.find(uuid.value()) : null;
    }

    EntityId id(E entity) {
        return EntityId.of(game.id(entity));
    }

    /** Writes an entity that has just been begun and, if it is read, its details and those that are tied to it. */
    void write(E entity, Snapshot snapshot, Parties parties, Details details, boolean isRead) {
        write(entity, snapshot, parties, isRead ? details : Details.OUTLINE, details.items());
    }

    /** Lists those around an entity. */
    void addNearby(E centre, double radius, Parties parties, Details details, boolean isInTask) {
        Collection<? extends E> near = switch (details.nearby()) {
            case NOBODY -> List.of();
            case PLAYERS -> isInTask ? players.near(centre, radius) : game.nearbyPlayers(centre, radius);
            case EVERYONE -> nearest(game.position(centre), centre, game.nearby(centre, radius));
        };
        list(near, centre, parties, details);
    }

    /** Lists those around a place. */
    void addNearby(W world, Vector centre, double radius, Parties parties, Details details) {
        Collection<? extends E> near = switch (details.nearby()) {
            case NOBODY -> List.of();
            case PLAYERS ->
                game.near(world, centre, radius).stream().filter(game::isPlayer).toList();
            case EVERYONE -> nearest(centre, null, game.near(world, centre, radius));
        };
        list(near, null, parties, details);
    }

    /** Lists everyone around the places that rules have asked about. */
    void addSearched(W world, List<Question> searches, Parties parties, Details details) {
        List<E> found = searches.stream()
                .<E>flatMap(search ->
                        nearest(search.position(), null, game.near(world, search.position(), search.radius())).stream())
                .distinct()
                .limit(MAX_SEARCHED)
                .toList();
        list(found, null, parties, details);
    }

    /** Writing out the data of a crowd's items would take longer than a tick, so it is left out. */
    private void list(Collection<? extends E> near, @Nullable E except, Parties parties, Details details) {
        ItemDetail items = details.items() == ItemDetail.WHOLE ? ItemDetail.NAMED : details.items();
        Details each = details.of().nearby() ? details : Details.OUTLINE;
        for (E other : near) {
            if (!other.equals(except)) {
                write(other, parties.nearby(id(other), game.kind(other)), parties, each, items);
            }
        }
    }

    /** Leaves out the mobs that the core would. */
    private Collection<? extends E> nearest(Vector from, @Nullable E except, Collection<? extends E> near) {
        if (near.size() <= Worlds.NEARBY_MOBS) {
            return near;
        }
        Stream<E> mobs = near.stream()
                .filter(other -> !game.isPlayer(other) && !other.equals(except))
                .map(other -> Map.<E, Double>entry(other, from.distance(game.position(other))))
                .sorted(Comparator.comparingDouble(Map.Entry::getValue))
                .limit(Worlds.NEARBY_MOBS)
                .map(Map.Entry::getKey);
        return Stream.concat(near.stream().filter(game::isPlayer), mobs).toList();
    }

    private void write(E entity, Snapshot snapshot, Parties parties, Details details, ItemDetail items) {
        addOwn(entity, snapshot, details, items);
        if (details.everyKey() || !details.relations().isEmpty()) {
            addRelated(entity, parties, details, items);
        }
    }

    private void addOwn(E entity, Snapshot snapshot, Details details, ItemDetail items) {
        snapshot.at(game.position(entity)).tags(game.tags(entity));
        if (game.isLiving(entity)) {
            snapshot.health(game.health(entity), game.maxHealth(entity));
        }
        if (game.isPlayer(entity)) {
            snapshot.player();
        }
        if (details.number() != Details.OUTLINE.number()) {
            addDetails(entity, snapshot, details, items);
        }
    }

    private void addDetails(E entity, Snapshot snapshot, Details details, ItemDetail items) {
        if (details.names()) {
            snapshot.named(game.name(entity));
        }
        if (details.everyKey() || !details.properties().isEmpty()) {
            addProperties(entity, snapshot, details);
        }
        List<String> slots = details.everyKey() ? Names.SLOTS : details.slots();
        for (int index = 0; index < slots.size(); index++) {
            String slot = slots.get(index);
            Item item = Names.SLOTS.contains(slot) ? game.equipment(entity, slot, items) : null;
            if (item != null) {
                snapshot.equip(slot, item);
            }
        }
    }

    private void addProperties(E entity, Snapshot snapshot, Details details) {
        List<BiConsumer<E, Snapshot>> wanted = readers.get(details.number());
        if (wanted == null) {
            if (readers.size() >= MAX_KNOWN_DETAILS) {
                readers.clear();
            }
            wanted = properties.readers(details);
            readers.put(details.number(), wanted);
        }
        for (int index = 0; index < wanted.size(); index++) {
            wanted.get(index).accept(entity, snapshot);
        }
    }

    private void addRelated(E entity, Parties parties, Details details, ItemDetail items) {
        BiConsumer<String, @Nullable E> relate = (relation, other) -> {
            if (other != null && (details.everyKey() || details.relations().contains(relation))) {
                addOwn(other, parties.related(relation, id(other), game.kind(other)), details, items);
            }
        };
        game.forEachRelated(entity, relate);
        Owner owner = details.everyKey() || details.relations().contains("owner") ? lineages.owner(entity) : null;
        if (owner == null) {
            return;
        }
        E present = game.find(owner.id());
        if (present != null) {
            relate.accept("owner", present);
        } else if (owner.isPlayer()) {
            parties.related("owner", EntityId.of(owner.id()), owner.kind())
                    .player()
                    .named(owner.name());
        } else {
            parties.related("owner", EntityId.of(owner.id()), owner.kind());
        }
    }
}
