package dev.tussle.adapter;

import dev.tussle.Details;
import dev.tussle.Snapshot;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How to read each property of a game's entities, so that only those that rules use are read. A property is absent
 * from an entity that is not of its class.
 */
public final class Properties<E> {
    /** By name, or for a family by the start of its names, which ends in a slash. */
    private final Map<String, BiConsumer<E, Snapshot>> readers = new LinkedHashMap<>();

    public <T extends E> Properties<E> number(String name, Class<T> of, ToDoubleFunction<T> read) {
        return add(name, of, (entity, snapshot) -> snapshot.with(name, read.applyAsDouble(entity)));
    }

    public <T extends E> Properties<E> flag(String name, Class<T> of, Predicate<T> read) {
        return add(name, of, (entity, snapshot) -> snapshot.with(name, read.test(entity)));
    }

    /** It is absent where this gives null. */
    public <T extends E> Properties<E> text(String name, Class<T> of, Function<T, @Nullable String> read) {
        return add(name, of, (entity, snapshot) -> {
            String text = read.apply(entity);
            if (text != null) {
                snapshot.with(name, text);
            }
        });
    }

    public <T extends E> Properties<E> list(String name, Class<T> of, Function<T, Collection<String>> read) {
        return add(name, of, (entity, snapshot) -> snapshot.with(name, read.apply(entity)));
    }

    /** Each status that an entity has, written with {@link Names#addStatus}. */
    public <T extends E> Properties<E> statuses(Class<T> of, BiConsumer<T, Snapshot> write) {
        add("status/", of, write);
        readers.put("status_ticks/", readers.get("status/"));
        return this;
    }

    /** A property that is written by hand, or with a name such as {@code enchantment/} all that start so. */
    public <T extends E> Properties<E> add(String name, Class<T> of, BiConsumer<T, Snapshot> write) {
        return add(name, (entity, snapshot) -> {
            if (of.isInstance(entity)) {
                write.accept(of.cast(entity), snapshot);
            }
        });
    }

    /** The same, for every entity. */
    public Properties<E> add(String name, BiConsumer<E, Snapshot> write) {
        readers.put(name, write);
        return this;
    }

    /** Those that the details ask for. */
    List<BiConsumer<E, Snapshot>> readers(Details details) {
        return readers.entrySet().stream()
                .filter(reader -> details.everyKey()
                        || details.properties().stream().anyMatch(name -> gives(reader.getKey(), name)))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
    }

    private static boolean gives(String reader, String name) {
        return reader.endsWith("/") ? name.startsWith(reader) : name.equals(reader);
    }
}
