package dev.tussle;

import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes an event as fields after their {@link Tag}s, leaving out those that have their default. */
final class EventWriter implements Parties, Snapshot {
    private final Wire wire;

    /** How many entities have been begun and not ended. */
    private int depth;

    private EventWriter(Wire wire) {
        this.wire = wire;
    }

    /** Writes an event, with its own entities and then any more. */
    static Wire write(Wire wire, Event event, Consumer<Parties> more) {
        EventWriter writer = new EventWriter(wire.put(event.kind.code));
        writer.fields(event);
        writer.party(Tag.SUBJECT, event.subject);
        writer.party(Tag.ATTACKER, event.attacker);
        writer.party(Tag.SOURCE, event.source);
        for (int index = 0; index < event.nearby.size(); index++) {
            writer.party(Tag.NEARBY, event.nearby.get(index));
        }
        more.accept(writer);
        return writer.endDownTo(0).tag(Tag.END);
    }

    @Override
    public Snapshot subject(EntityId id, String kind) {
        return begin(endDownTo(0).tag(Tag.SUBJECT), id, kind);
    }

    @Override
    public Snapshot attacker(EntityId id, String kind) {
        return begin(endDownTo(0).tag(Tag.ATTACKER), id, kind);
    }

    @Override
    public Snapshot source(EntityId id, String kind) {
        return begin(endDownTo(0).tag(Tag.SOURCE), id, kind);
    }

    @Override
    public Snapshot nearby(EntityId id, String kind) {
        return begin(endDownTo(0).tag(Tag.NEARBY), id, kind);
    }

    @Override
    public Snapshot related(String relation, EntityId id, String kind) {
        return begin(endDownTo(1).tag(Tag.RELATED).name(relation), id, kind);
    }

    @Override
    public Snapshot player() {
        wire.tag(Tag.PLAYER);
        return this;
    }

    @Override
    public Snapshot named(@Nullable String name) {
        text(Tag.NAME, name);
        return this;
    }

    @Override
    public Snapshot health(double health, double maxHealth) {
        wire.tag(Tag.HEALTH).put(health).put(maxHealth);
        return this;
    }

    @Override
    public Snapshot at(Vector position) {
        wire.tag(Tag.POSITION).put(position);
        return this;
    }

    @Override
    public Snapshot tags(Collection<String> tags) {
        if (!tags.isEmpty()) {
            tags.forEach(tag -> wire.tag(Tag.LABEL).name(tag));
        }
        return this;
    }

    @Override
    public Snapshot with(String property, double value) {
        wire.tag(Tag.NUMBER).name(property).put(value);
        return this;
    }

    @Override
    public Snapshot with(String property, boolean value) {
        wire.tag(Tag.FLAG).name(property).put(value);
        return this;
    }

    @Override
    public Snapshot with(String property, String value) {
        wire.tag(Tag.TEXT).name(property).text(value);
        return this;
    }

    @Override
    public Snapshot with(String property, Collection<String> members) {
        wire.tag(Tag.LIST).name(property).put(members.size());
        members.forEach(wire::name);
        return this;
    }

    @Override
    public Snapshot equip(String slot, Item item) {
        if (!item.isEmpty()) {
            item(wire.tag(Tag.EQUIPMENT).name(slot), item);
        }
        return this;
    }

    private Snapshot begin(Wire tagged, EntityId id, String kind) {
        tagged.put(id).name(kind);
        depth++;
        return this;
    }

    private Wire endDownTo(int level) {
        for (; depth > level; depth--) {
            wire.tag(Tag.END);
        }
        return wire;
    }

    private void fields(Event event) {
        wire.put(event.amount).name(event.damageType).name(event.difficulty).name(event.reason);
        if (event.ticks != 1 || event.experience != 0) {
            wire.tag(Tag.TICKS).put(event.ticks).tag(Tag.EXPERIENCE).put(event.experience);
        }
        flag(Tag.FINAL, event.stage == Stage.FINAL);
        flag(Tag.EXPLAIN, event.explain);
        text(Tag.NAME, event.name);
        text(Tag.MODULE, event.module);
        text(Tag.ARGS, event.args);
        text(Tag.DATA, event.data);
        text(Tag.MESSAGE, event.message);
        tags(event.damageTags);
        values(event.notes);
        for (int index = 0; index < event.drops.size(); index++) {
            item(wire.tag(Tag.DROP), event.drops.get(index));
        }
        if (event.item != null) {
            item(wire.tag(Tag.ITEM), event.item);
        }
        if (event.origin != null) {
            at(event.origin);
        }
        if (!event.answers.isEmpty()) {
            text(Tag.ANSWERS, Json.write(event.answers));
        }
        if (event.cause != null) {
            wire.tag(Tag.CAUSE)
                    .put((int) event.cause.chain())
                    .put(event.cause.depth())
                    .text(event.cause.label());
        }
    }

    private void party(Tag role, @Nullable Entity entity) {
        if (entity != null) {
            entity(wire.tag(role), entity);
        }
    }

    private void entity(Wire tagged, Entity entity) {
        begin(tagged, entity.id(), entity.kind());
        flag(Tag.PLAYER, entity.player());
        named(entity.name())
                .health(entity.health(), entity.maxHealth())
                .at(entity.position())
                .tags(entity.tags());
        values(entity.properties());
        entity.equipment().forEach(this::equip);
        entity.related()
                .forEach((relation, others) ->
                        others.forEach(other -> entity(wire.tag(Tag.RELATED).name(relation), other)));
        endDownTo(depth - 1);
    }

    private void item(Wire tagged, Item item) {
        tagged.name(item.id()).put(item.count()).tag(Tag.METADATA).put(item.metadata());
        flag(Tag.DAMAGEABLE, item.damageable());
        text(Tag.NAME, item.name());
        text(Tag.DATA, item.components());
        text(Tag.NBT, item.nbt());
        tags(item.tags());
        wire.tag(Tag.END);
    }

    private void values(Map<String, Object> values) {
        if (values.isEmpty()) {
            return;
        }
        for (var entry : values.entrySet()) {
            switch (entry.getValue()) {
                case Number number -> with(entry.getKey(), number.doubleValue());
                case Boolean flag -> with(entry.getKey(), flag);
                case String text -> with(entry.getKey(), text);
                case Collection<?> list ->
                    with(entry.getKey(), list.stream().map(String::valueOf).toList());
                default ->
                    throw new TussleException(
                            TussleException.Kind.BAD_EVENT,
                            entry.getKey() + ": expected a boolean, a number, a string or a list of strings");
            }
        }
    }

    private void flag(Tag tag, boolean isSet) {
        if (isSet) {
            wire.tag(tag);
        }
    }

    private void text(Tag tag, @Nullable Object text) {
        if (text != null && !(text instanceof String string && string.isEmpty() && tag != Tag.NAME)) {
            wire.tag(tag).text(text.toString());
        }
    }
}
