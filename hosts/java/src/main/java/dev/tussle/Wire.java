package dev.tussle;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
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

    private static final ThreadLocal<@Nullable Wire> KEPT = new ThreadLocal<>();

    /** The library's numbers for names, which last as long as the process. */
    private static final Map<String, Integer> SYMBOLS = new ConcurrentHashMap<>();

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
        wire.buffer.clear().put((byte) call.ordinal()).putLong(handle);
        return wire;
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
        room(1).put((byte) tag.ordinal());
        return this;
    }

    Wire put(boolean flag) {
        room(1).put((byte) (flag ? 1 : 0));
        return this;
    }

    Wire put(int number) {
        room(Integer.BYTES).putInt(number);
        return this;
    }

    Wire put(long number) {
        room(Long.BYTES).putLong(number);
        return this;
    }

    Wire put(double number) {
        room(Double.BYTES).putDouble(number);
        return this;
    }

    Wire put(Vector vector) {
        return put(vector.x()).put(vector.y()).put(vector.z());
    }

    Wire put(byte[] bytes) {
        put(bytes.length).room(bytes.length).put(bytes);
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
        files.forEach((path, bytes) -> text(path).put(bytes));
        return this;
    }

    /** Makes the call, and gives the reply's text, if it has one. */
    @Nullable
    String send() {
        byte[] bytes = sendForBytes();
        return bytes == null ? null : new String(bytes, StandardCharsets.UTF_8);
    }

    private byte @Nullable [] sendForBytes() {
        byte[] bytes = call(address, buffer.position());
        status = (int) buffer.clear().getLong();
        if (status < 0) {
            throw failure(bytes);
        }
        return bytes;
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
        if (buffer.capacity() > MAX_KEPT_BYTES) {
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

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            grow(bytes);
        }
        return buffer;
    }

    private void grow(int bytes) {
        ByteBuffer old = buffer.flip();
        allocate(Math.max(Math.addExact(old.limit(), bytes), 2 * old.capacity()));
        buffer.put(old);
    }

    private void allocate(int bytes) {
        buffer = ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
        address = address(buffer);
    }

    private static native long address(ByteBuffer buffer);

    private static native byte @Nullable [] call(long address, int length);
}
