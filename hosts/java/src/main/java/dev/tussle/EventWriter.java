package dev.tussle;

import java.io.Serial;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Lays an event out in native memory as the structs of {@code tussle.h}. Each method writes
 * every field of one struct, in the header's order, and puts what they point to further on in the buffer.
 */
final class EventWriter {
    private static final int EVENT_BYTES = 120;
    private static final int ENTITY_BYTES = 136;
    private static final int ITEM_BYTES = 64;
    private static final int PROPERTY_BYTES = 32;
    private static final int CAUSE_BYTES = 24;

    static final int STAGE_FINAL = 1;

    private static final int ENTITY_UUID = 1;
    private static final int ENTITY_PLAYER = 2;

    private static final int VALUE_NUMBER = 0;
    private static final int VALUE_BOOL = 1;
    private static final int VALUE_TEXT = 2;
    private static final int VALUE_LIST = 3;

    private final ByteBuffer memory;
    private final long base;
    private int used;

    EventWriter(int capacity) {
        memory = ByteBuffer.allocateDirect(capacity + 7).alignedSlice(8).order(ByteOrder.nativeOrder());
        base = MemorySegment.ofBuffer(memory).address();
    }

    int capacity() {
        return memory.capacity();
    }

    /** Writes a {@code TussleEvent} over the last one, and returns its address. */
    long write(Event event) throws Unfit {
        used = 0;
        int at = reserve(EVENT_BYTES);
        memory.putInt(at, EVENT_BYTES);
        memory.putInt(at + 4, event.kind.code);
        memory.putDouble(at + 8, event.amount);
        memory.putInt(at + 16, event.stage == Stage.FINAL ? STAGE_FINAL : 0);
        memory.putInt(at + 20, symbol(event.damageType));
        memory.putInt(at + 24, symbol(event.difficulty));
        memory.putInt(at + 28, event.reason.isEmpty() ? 0 : symbol(event.reason));
        memory.putLong(at + 32, party(event.subject));
        memory.putLong(at + 40, party(event.attacker));
        memory.putLong(at + 48, party(event.source));
        memory.putLong(at + 56, event.item == null ? 0 : item(reserve(ITEM_BYTES), event.item, 0));
        memory.putLong(at + 64, event.origin == null ? 0 : vector(reserve(3 * Double.BYTES), event.origin));
        memory.putLong(at + 72, event.cause == null ? 0 : cause(event.cause));
        memory.putLong(at + 80, symbols(event.damageTags));
        memory.putLong(at + 88, properties(event.notes));
        memory.putLong(at + 96, event.nearby.isEmpty() ? 0 : nearby(event.nearby));
        memory.putInt(at + 104, event.damageTags.size());
        memory.putInt(at + 108, event.notes.size());
        memory.putInt(at + 112, event.nearby.size());
        memory.putInt(at + 116, event.explain ? 1 : 0);
        return base + at;
    }

    private long party(@Nullable Entity entity) throws Unfit {
        return entity == null ? 0 : entity(reserve(ENTITY_BYTES), entity, 0);
    }

    private long nearby(List<Entity> entities) throws Unfit {
        int at = reserve((long) entities.size() * ENTITY_BYTES);
        for (int index = 0; index < entities.size(); index++) {
            entity(at + index * ENTITY_BYTES, entities.get(index), 0);
        }
        return base + at;
    }

    private long entity(int at, Entity entity, int relation) throws Unfit {
        int flags = entity.player() ? ENTITY_PLAYER : 0;
        if (entity.id() instanceof EntityId.Uuid(UUID uuid)) {
            memory.putLong(at, uuid.getMostSignificantBits());
            memory.putLong(at + 8, uuid.getLeastSignificantBits());
            flags |= ENTITY_UUID;
        } else {
            memory.putLong(at, 0);
            memory.putLong(at + 8, ((EntityId.Numeric) entity.id()).value());
        }
        int relatedCount = entity.related().isEmpty() ? 0 : count(entity.related());
        if (relatedCount > 0 && relation != 0) {
            throw Unfit.SHAPE; // The structs go only one relation deep.
        }
        memory.putInt(at + 16, flags);
        memory.putInt(at + 20, symbol(entity.kind()));
        memory.putDouble(at + 24, entity.health());
        memory.putDouble(at + 32, entity.maxHealth());
        vector(at + 40, entity.position());
        bytes(at + 64, entity.name());
        memory.putLong(at + 80, symbols(entity.tags()));
        memory.putLong(at + 88, properties(entity.properties()));
        memory.putLong(at + 96, entity.equipment().isEmpty() ? 0 : equipment(entity.equipment()));
        memory.putLong(at + 104, relatedCount == 0 ? 0 : related(entity.related(), relatedCount));
        memory.putInt(at + 112, entity.tags().size());
        memory.putInt(at + 116, entity.properties().size());
        memory.putInt(at + 120, entity.equipment().size());
        memory.putInt(at + 124, relatedCount);
        memory.putInt(at + 128, relation);
        return base + at;
    }

    private static int count(Map<String, List<Entity>> related) {
        return related.values().stream().mapToInt(List::size).sum();
    }

    private long related(Map<String, List<Entity>> related, int count) throws Unfit {
        int first = reserve((long) count * ENTITY_BYTES);
        int at = first;
        for (var relation : related.entrySet()) {
            for (Entity other : relation.getValue()) {
                entity(at, other, symbol(relation.getKey()));
                at += ENTITY_BYTES;
            }
        }
        return base + first;
    }

    private long equipment(Map<String, Item> equipment) throws Unfit {
        int first = reserve((long) equipment.size() * ITEM_BYTES);
        int at = first;
        for (var slot : equipment.entrySet()) {
            item(at, slot.getValue(), symbol(slot.getKey()));
            at += ITEM_BYTES;
        }
        return base + first;
    }

    private long item(int at, Item item, int slot) throws Unfit {
        if (item.nbt() != null || item.count() < 0) {
            throw Unfit.SHAPE;
        }
        memory.putInt(at, symbol(item.id()));
        memory.putInt(at + 4, slot);
        memory.putInt(at + 8, item.count());
        memory.putInt(at + 12, item.metadata());
        memory.putInt(at + 16, item.damageable() ? 1 : 0);
        memory.putInt(at + 20, item.tags().size());
        memory.putLong(at + 24, symbols(item.tags()));
        bytes(at + 32, item.name());
        bytes(at + 48, item.components() == null ? null : item.components().toString());
        return base + at;
    }

    private long properties(Map<String, Object> properties) throws Unfit {
        if (properties.isEmpty()) {
            return 0;
        }
        int first = reserve((long) properties.size() * PROPERTY_BYTES);
        int at = first;
        for (var property : properties.entrySet()) {
            memory.putInt(at, symbol(property.getKey()));
            value(at, property.getValue());
            at += PROPERTY_BYTES;
        }
        return base + first;
    }

    /** The library reads only the fields of the value's sort, so the others may hold anything. */
    private void value(int at, Object value) throws Unfit {
        if (value instanceof Number number) {
            memory.putInt(at + 4, VALUE_NUMBER).putDouble(at + 8, number.doubleValue());
        } else if (value instanceof Boolean flag) {
            memory.putInt(at + 4, VALUE_BOOL).putDouble(at + 8, flag ? 1 : 0);
        } else if (value instanceof String text) {
            memory.putInt(at + 4, VALUE_TEXT).putInt(at + 16, symbol(text));
        } else if (value instanceof List<?> list) {
            memory.putInt(at + 4, VALUE_LIST).putInt(at + 20, list.size()).putLong(at + 24, symbols(list));
        } else {
            throw Unfit.SHAPE;
        }
    }

    private long cause(Cause cause) throws Unfit {
        int at = reserve(CAUSE_BYTES);
        memory.putInt(at, (int) cause.chain());
        memory.putInt(at + 4, cause.depth());
        bytes(at + 8, cause.label());
        return base + at;
    }

    private long vector(int at, Vector vector) {
        memory.putDouble(at, vector.x()).putDouble(at + 8, vector.y()).putDouble(at + 16, vector.z());
        return base + at;
    }

    private long symbols(List<?> names) throws Unfit {
        int count = names.size();
        int at = reserve((long) count * Integer.BYTES);
        for (int index = 0; index < count; index++) {
            if (!(names.get(index) instanceof String name)) {
                throw Unfit.SHAPE;
            }
            memory.putInt(at + index * Integer.BYTES, symbol(name));
        }
        return base + at;
    }

    /** Writes a {@code TussleBytes}. */
    private void bytes(int at, @Nullable String text) throws Unfit {
        if (text == null) {
            memory.putLong(at, 0).putLong(at + 8, 0);
            return;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int data = reserve(bytes.length);
        memory.put(data, bytes).putLong(at, base + data).putLong(at + 8, bytes.length);
    }

    private static int symbol(String name) throws Unfit {
        int symbol = Symbols.of(name);
        if (symbol == 0) {
            throw Unfit.SHAPE;
        }
        return symbol;
    }

    private int reserve(long bytes) throws Unfit {
        int at = used;
        long end = (at + bytes + 7) & -8;
        if (end > memory.capacity()) {
            throw Unfit.SIZE;
        }
        used = (int) end;
        return at;
    }

    /** The event cannot be written here. It has no stack trace, since it is expected and always caught. */
    static final class Unfit extends Exception {
        /** It needs a larger buffer. */
        @SuppressWarnings("StaticAssignmentOfThrowable")
        static final Unfit SIZE = new Unfit();

        /** It holds something that only JSON can. */
        @SuppressWarnings("StaticAssignmentOfThrowable")
        static final Unfit SHAPE = new Unfit();

        @Serial
        private static final long serialVersionUID = 1;

        private Unfit() {
            super(null, null, false, false);
        }
    }
}
