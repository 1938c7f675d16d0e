package dev.tussle;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a task from the bytes that the library has packed it in. {@link TaskForm} says what they are. */
final class TaskReader {
    private static final List<TaskForm> FORMS = List.of(TaskForm.values());
    private static final List<Details.Listing> LISTINGS = List.of(Details.Listing.values());

    /** A text that goes to many players comes in as many tasks, one after another. */
    private static volatile @Nullable KnownText lastText;

    private final ByteBuffer bytes;

    private TaskReader(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static Task read(byte[] bytes) {
        TaskReader in = new TaskReader(bytes);
        return switch (FORMS.get(in.bytes.get())) {
            case JSON -> Json.GSON.fromJson(in.string(), Task.class);
            case EFFECT -> in.effect();
            case TIMER -> Task.ofTimer(in.count(), in.string(), in.timer(), in.count());
            case MOVE_TEXTS -> Task.ofMoves(in.list(TaskReader::frame), in.list(it -> it.bytes.getLong()));
            case EVENT -> Task.ofEvent(in.count(), in.string(), in.due(), in.count());
            case SWEEP -> Task.ofSweeps(in.count(), in.list(TaskReader::sweep));
        };
    }

    boolean flag() {
        return bytes.get() != 0;
    }

    /** The engine's counts are unsigned, and a module may give any of them. */
    int count() {
        int count = bytes.getInt();
        return count < 0 ? Integer.MAX_VALUE : count;
    }

    double number() {
        return bytes.getDouble();
    }

    String string() {
        int length = bytes.getInt();
        int start = bytes.position();
        bytes.position(start + length);
        return new String(bytes.array(), start, length, StandardCharsets.UTF_8);
    }

    List<String> strings() {
        return List.copyOf(list(TaskReader::string));
    }

    Text text() {
        String json = string();
        KnownText known = lastText;
        if (known == null || !known.json.equals(json)) {
            known = new KnownText(json, Json.GSON.fromJson(json, Text.class));
            lastText = known;
        }
        return known.text;
    }

    EntityId id() {
        return flag() ? EntityId.of(new UUID(bytes.getLong(), bytes.getLong())) : EntityId.of(bytes.getLong());
    }

    Vector vector() {
        return new Vector(number(), number(), number());
    }

    Stage stage() {
        return flag() ? Stage.FINAL : Stage.BASE;
    }

    Cause cause() {
        return new Cause(Integer.toUnsignedLong(bytes.getInt()), count(), string());
    }

    private Task effect() {
        Effect effect = EffectReader.read(this);
        return Task.ofEffect(
                effect,
                flag() ? EffectReader.options(effect, this) : null,
                count(),
                string(),
                list(TaskReader::id),
                bytes.getLong(),
                list(TaskReader::vector));
    }

    private Task.Due due() {
        EventKind kind = count() == EventKind.COMBAT.code ? EventKind.COMBAT : EventKind.PROJECTILE;
        return new Task.Due(kind, flag() ? id() : null, flag() ? id() : null, flag() ? vector() : null, number());
    }

    private Task.Sweep sweep() {
        return new Task.Sweep(
                string(), vector(), vector(), flag(), LISTINGS.get(count()), number(), flag() ? id() : null);
    }

    private DueTimer timer() {
        return new DueTimer(string(), string(), flag() ? id() : null, number());
    }

    private Task.Frame frame() {
        return new Task.Frame(bytes.getLong(), vector(), number());
    }

    private <T> List<T> list(Function<TaskReader, T> member) {
        int length = count();
        if (length == 0) {
            return List.of();
        }
        List<T> list = new ArrayList<>(length);
        while (list.size() < length) {
            list.add(member.apply(this));
        }
        return list;
    }

    private record KnownText(String json, Text text) {}
}
