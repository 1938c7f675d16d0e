package dev.tussle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One call into the native library. Its arguments are written in order, in a buffer that the thread keeps, and the
 * reply's numbers are then read from it in order. {@link Call} lists both.
 */
@SuppressWarnings("EnumOrdinal") // Call and Tag are generated in the order of the library's own.
final class Wire implements AutoCloseable {
    static final int NOTHING = 1;
    static final int NEEDS = 2;

    private static final int FIRST_BYTES = 4 << 10;

    /** A buffer that has grown past this is not kept. */
    private static final int MAX_KEPT_BYTES = 4 << 20;

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final ThreadLocal<@Nullable Wire> KEPT = new ThreadLocal<>();

    /** The library's numbers for names, which last as long as the process. */
    private static final Map<String, Integer> SYMBOLS = new ConcurrentHashMap<>();

    /** Arguments are gathered here first, as writing to a direct buffer costs several checks each time. */
    private byte[] bytes;

    private int length;
    private ByteBuffer buffer;
    private long address;
    private boolean isBusy;
    private int status;
    private String lastWorld = "";
    private byte[] lastWorldBytes = {};

    /** For a call that is made while this one is being written. */
    private @Nullable Wire inner;

    private Wire() {
        NativeLibrary.load();
        allocate(FIRST_BYTES);
    }

    static Wire open(Call call, long handle) {
        Wire wire = KEPT.get();
        if (wire == null) {
            wire = new Wire();
            KEPT.set(wire);
        }
        while (wire.isBusy) {
            wire.inner = wire.inner == null ? new Wire() : wire.inner;
            wire = wire.inner;
        }
        wire.isBusy = true;
        wire.bytes[0] = (byte) call.ordinal();
        wire.length = 1;
        return wire.put(handle);
    }

    /** Makes a call whose arguments are texts, and gives its text. */
    static @Nullable String call(Call call, long handle, Object... texts) {
        try (Wire wire = open(call, handle)) {
            return wire.texts(texts).send();
        }
    }

    /** Makes a call whose arguments are texts, and gives its number. */
    static long number(Call call, long handle, Object... texts) {
        try (Wire wire = open(call, handle)) {
            wire.texts(texts).send();
            return wire.nextLong();
        }
    }

    /** Makes a call that may give a task. */
    static @Nullable Task task(Call call, long handle) {
        try (Wire wire = open(call, handle)) {
            byte[] bytes = wire.sendForBytes();
            return bytes == null ? null : TaskReader.read(bytes);
        }
    }

    /** Closes something. As for any {@code AutoCloseable}, doing so twice does nothing. */
    static void closeOnce(Call call, long handle) {
        try {
            call(call, handle);
        } catch (TussleException failure) {
            if (failure.kind() != TussleException.Kind.CLOSED) {
                throw failure;
            }
        }
    }

    Wire tag(Tag tag) {
        int at = room(1);
        bytes[at] = (byte) tag.ordinal();
        return this;
    }

    Wire put(boolean flag) {
        int at = room(1);
        bytes[at] = (byte) (flag ? 1 : 0);
        return this;
    }

    Wire put(int number) {
        int at = room(Integer.BYTES);
        INT.set(bytes, at, number);
        return this;
    }

    Wire put(long number) {
        int at = room(Long.BYTES);
        LONG.set(bytes, at, number);
        return this;
    }

    Wire put(double number) {
        return put(Double.doubleToRawLongBits(number));
    }

    Wire put(Vector vector) {
        return put(vector.x()).put(vector.y()).put(vector.z());
    }

    Wire put(EntityId id) {
        return switch (id) {
            case EntityId.Uuid(UUID uuid) ->
                tag(Tag.UUID).put(uuid.getMostSignificantBits()).put(uuid.getLeastSignificantBits());
            case EntityId.Numeric(long number) -> tag(Tag.NUMERIC).put(number);
        };
    }

    Wire put(byte[] more) {
        int at = put(more.length).room(more.length);
        System.arraycopy(more, 0, bytes, at, more.length);
        return this;
    }

    Wire text(String text) {
        return put(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Writes a name as its number, or in full if the library has none to give it. */
    Wire name(String name) {
        Integer known = SYMBOLS.get(name);
        return known != null ? put(known.intValue()) : newName(name);
    }

    /** Worlds come and go, so they get no number, which is kept for good. */
    Wire world(String name) {
        if (!name.equals(lastWorld)) {
            lastWorld = name;
            lastWorldBytes = name.getBytes(StandardCharsets.UTF_8);
        }
        return put(lastWorldBytes);
    }

    Wire files(Map<String, byte[]> files) {
        put(files.size());
        files.forEach((path, contents) -> text(path).put(contents));
        return this;
    }

    /** Makes the call, and gives the reply's text, if it has one. */
    @Nullable
    String send() {
        byte[] reply = sendForBytes();
        return reply == null ? null : new String(reply, StandardCharsets.UTF_8);
    }

    private byte @Nullable [] sendForBytes() {
        buffer.put(0, bytes, 0, length);
        byte[] reply = call(address, length);
        status = (int) buffer.clear().getLong();
        if (status < 0) {
            throw failure(reply);
        }
        return reply;
    }

    private TussleException failure(byte @Nullable [] message) {
        TussleException.Kind kind = switch (status) {
            case -1 -> TussleException.Kind.BAD_ARGUMENT;
            case -2 -> TussleException.Kind.CLOSED;
            case -3 -> TussleException.Kind.BAD_EVENT;
            case -4 -> TussleException.Kind.BAD_MAP;
            case -5 -> TussleException.Kind.STORAGE;
            default -> TussleException.Kind.INTERNAL;
        };
        return new TussleException(
                kind, message != null ? new String(message, StandardCharsets.UTF_8) : "the call failed: " + kind);
    }

    int status() {
        return status;
    }

    long nextLong() {
        return buffer.getLong();
    }

    double nextDouble() {
        return buffer.getDouble();
    }

    /** Reads a verdict, which has a text only if there is more to it. */
    Outcome verdict(@Nullable String json) {
        Outcome plain = Outcome.verdict(nextLong() != 0, nextDouble(), nextLong() != 0 ? Stage.FINAL : Stage.BASE);
        return json != null ? Json.outcome(json) : plain;
    }

    @Override
    public void close() {
        isBusy = false;
        if (bytes.length > MAX_KEPT_BYTES) {
            allocate(FIRST_BYTES);
        }
    }

    private Wire newName(String name) {
        int symbol = (int) number(Call.SYMBOL, 0, name);
        if (symbol == 0) {
            return put(0).text(name);
        }
        SYMBOLS.put(name, symbol);
        return put(symbol);
    }

    private Wire texts(Object... texts) {
        for (Object text : texts) {
            text(text.toString());
        }
        return this;
    }

    /** Takes this many bytes, and gives where they start. It may replace the array. */
    private int room(int more) {
        if (bytes.length - length < more) {
            grow(more);
        }
        length += more;
        return length - more;
    }

    private void grow(int more) {
        byte[] old = bytes;
        allocate(Math.max(Math.addExact(length, more), 2 * old.length));
        System.arraycopy(old, 0, bytes, 0, length);
    }

    private void allocate(int size) {
        ByteBuffer direct = ByteBuffer.allocateDirect(size).order(ByteOrder.LITTLE_ENDIAN);
        bytes = new byte[size];
        buffer = direct;
        address = address(buffer);
    }

    private static native long address(ByteBuffer buffer);

    private static native byte @Nullable [] call(long address, int length);
}
