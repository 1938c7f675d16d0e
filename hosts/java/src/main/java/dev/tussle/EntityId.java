package dev.tussle;

import java.util.Objects;
import java.util.UUID;

/**
 * The host's lasting identity for an entity. State is stored under it, so it must be the same after a restart and
 * never be given to another entity.
 */
public sealed interface EntityId {
    static EntityId of(long number) {
        return new Numeric(number);
    }

    static EntityId of(UUID uuid) {
        return new Uuid(uuid);
    }

    /** An id in a game that numbers its entities. */
    record Numeric(long value) implements EntityId {}

    /** An id in a game that gives them UUIDs, as Minecraft does. */
    record Uuid(UUID value) implements EntityId {
        public Uuid {
            Objects.requireNonNull(value, "value");
        }
    }
}
