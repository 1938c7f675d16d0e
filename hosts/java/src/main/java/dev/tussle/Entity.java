package dev.tussle;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entity as it is when an event is sent. Make one with {@link #builder}. */
public final class Entity {
    private final EntityId id;
    private final String kind;
    private final boolean player;
    private final @Nullable String name;
    private final double health;
    private final double maxHealth;
    private final Vector position;
    private final List<String> tags;
    private final Map<String, Object> properties;
    private final Map<String, Item> equipment;
    private final Map<String, List<Entity>> related;

    private Entity(Builder builder) {
        id = Objects.requireNonNull(builder.id, "id");
        kind = Objects.requireNonNull(builder.kind, "kind");
        player = builder.player;
        name = builder.name;
        health = builder.health;
        maxHealth = builder.maxHealth;
        position = Objects.requireNonNull(builder.position, "position");
        tags = builder.tags;
        properties = Map.copyOf(builder.properties);
        equipment = Map.copyOf(builder.equipment);
        related = Map.copyOf(builder.related);
    }

    /** Starts an unnamed mob with 20 of 20 health, at the origin. */
    public static Builder builder(EntityId id, String kind) {
        return new Builder(id, kind);
    }

    /** The same entity with another health, as after a hit. */
    public Entity withHealth(double health) {
        Builder copy = builder(id, kind)
                .named(name)
                .health(health, maxHealth)
                .at(position)
                .tags(tags);
        copy.player = player;
        copy.properties.putAll(properties);
        copy.equipment.putAll(equipment);
        copy.related.putAll(related);
        return copy.build();
    }

    public EntityId id() {
        return id;
    }

    public String kind() {
        return kind;
    }

    /** Whether a person plays it. */
    public boolean player() {
        return player;
    }

    /** A player's name or a mob's custom name, as plain text. */
    public @Nullable String name() {
        return name;
    }

    public double health() {
        return health;
    }

    public double maxHealth() {
        return maxHealth;
    }

    public Vector position() {
        return position;
    }

    public List<String> tags() {
        return tags;
    }

    /**
     * Whatever else the game knows, such as {@code armor} or {@code team}: each a {@code Boolean}, a {@code Double}, a
     * {@code String} or a list of strings. Absent is not zero.
     */
    public Map<String, Object> properties() {
        return properties;
    }

    /** Items by slot, such as {@code mainhand}. */
    public Map<String, Item> equipment() {
        return equipment;
    }

    /** Entities by their relation to this one, such as {@code target} or {@code owner}. */
    public Map<String, List<Entity>> related() {
        return related;
    }

    /** Gathers what a game knows of an entity. */
    public static final class Builder {
        private final EntityId id;
        private final String kind;
        private final Map<String, Object> properties = new HashMap<>();
        private final Map<String, Item> equipment = new HashMap<>();
        private final Map<String, List<Entity>> related = new HashMap<>();
        private boolean player;
        private @Nullable String name;
        private double health = 20;
        private double maxHealth = 20;
        private Vector position = Vector.ZERO;
        private List<String> tags = List.of();

        private Builder(EntityId id, String kind) {
            this.id = id;
            this.kind = kind;
        }

        /** Marks it as played by the person of this name. */
        public Builder player(String name) {
            this.player = true;
            return named(name);
        }

        public Builder named(@Nullable String name) {
            this.name = name;
            return this;
        }

        public Builder health(double health, double maxHealth) {
            this.health = health;
            this.maxHealth = maxHealth;
            return this;
        }

        public Builder at(Vector position) {
            this.position = position;
            return this;
        }

        public Builder tags(Collection<String> tags) {
            this.tags = List.copyOf(tags);
            return this;
        }

        public Builder with(String property, double value) {
            properties.put(property, value);
            return this;
        }

        public Builder with(String property, boolean value) {
            properties.put(property, value);
            return this;
        }

        public Builder with(String property, String value) {
            properties.put(property, value);
            return this;
        }

        public Builder with(String property, Collection<String> members) {
            properties.put(property, List.copyOf(members));
            return this;
        }

        /** Fills an equipment slot, unless the item is empty. */
        public Builder equip(String slot, Item item) {
            if (!item.isEmpty()) {
                equipment.put(slot, item);
            }
            return this;
        }

        /** Adds one more entity in this relation. */
        public Builder relate(String relation, Entity other) {
            List<Entity> others = new ArrayList<>(related.getOrDefault(relation, List.of()));
            others.add(other);
            related.put(relation, List.copyOf(others));
            return this;
        }

        public Entity build() {
            return new Entity(this);
        }
    }
}
