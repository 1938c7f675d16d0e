package dev.tussle;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Sends one map's events as structs, with one downcall and no parsing. Its lock guards the memory that it keeps between
 * calls, and keeps that memory reachable while the library reads it.
 */
final class EventBuffer {
    private static final FunctionDescriptor WITH_EVENT =
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    private static final MethodHandle SEND = Native.link("tussle_map_handle", WITH_EVENT);
    private static final MethodHandle INTEREST = Native.link("tussle_map_interest", WITH_EVENT);
    private static final MethodHandle WANTS =
            Native.link("tussle_map_wants", FunctionDescriptor.of(JAVA_BOOLEAN, JAVA_LONG, JAVA_INT));

    private static final int FIRST_BYTES = 4 << 10;
    private static final int MAX_BYTES = 16 << 20;

    // The fields of a TussleVerdict.
    private static final int AMOUNT = 0;
    private static final int CANCELLED = 8;
    private static final int STAGE = 12;
    private static final int JSON = 16;

    private final long map;
    private final ByteBuffer result =
            ByteBuffer.allocateDirect(32).alignedSlice(8).order(ByteOrder.nativeOrder());
    private final long resultAddress = MemorySegment.ofBuffer(result).address();
    private EventWriter writer = new EventWriter(FIRST_BYTES);

    EventBuffer(long map) {
        this.map = map;
    }

    boolean wants(EventKind kind) {
        try {
            return (boolean) WANTS.invokeExact(map, kind.code);
        } catch (Throwable thrown) {
            throw Native.unchecked(thrown);
        }
    }

    synchronized OptionalDouble interest(Event event) {
        long address = write(event);
        if (address == 0) {
            return wants(event.kind) ? OptionalDouble.of(0) : OptionalDouble.empty();
        }
        try {
            Native.check((int) INTEREST.invokeExact(map, address, resultAddress), null);
        } catch (Throwable thrown) {
            throw Native.unchecked(thrown);
        }
        double radius = result.getDouble(0);
        return radius < 0 ? OptionalDouble.empty() : OptionalDouble.of(radius);
    }

    /** Returns null, having sent nothing, if the event has to go as JSON. */
    synchronized @Nullable Outcome send(Event event) {
        long address = event.fitsStructs() ? write(event) : 0;
        if (address == 0) {
            return null;
        }
        int status;
        try {
            status = (int) SEND.invokeExact(map, address, resultAddress);
        } catch (Throwable thrown) {
            throw Native.unchecked(thrown);
        }
        long json = result.getLong(JSON);
        if (json == 0 && status == Native.OK) {
            Stage stage = result.getInt(STAGE) == EventWriter.STAGE_FINAL ? Stage.FINAL : Stage.BASE;
            return Outcome.verdict(result.getInt(CANCELLED) != 0, result.getDouble(AMOUNT), stage);
        }
        String text = Native.take(MemorySegment.ofAddress(json));
        Native.check(status, text);
        return Json.outcome(text);
    }

    /** Returns the address of the event's struct, or 0 if it cannot be one. */
    private long write(Event event) {
        while (true) {
            try {
                return writer.write(event);
            } catch (EventWriter.Unfit unfit) {
                if (!unfit.equals(EventWriter.Unfit.SIZE) || writer.capacity() >= MAX_BYTES) {
                    return 0;
                }
                writer = new EventWriter(writer.capacity() * 4);
            }
        }
    }
}
