package dev.tussle;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Calls the functions of {@code tussle.h}, other than those for hits, which {@link EventBuffer} calls directly.
 *
 * <p>A function's C signature follows from its arguments: a {@code Long} is a handle or a size, and a
 * {@code String}, {@code Path}, {@code MemorySegment} or null a pointer. Every platform that the engine runs on has 64-bit pointers.
 */
@SuppressWarnings("restricted")
final class Native {
    static final int OK = 0;
    static final int NOTHING = 1;

    private static final Map<String, MethodHandle> FUNCTIONS = new ConcurrentHashMap<>();

    private Native() {}

    /** Calls a function whose last parameter is {@code out}, and returns that. */
    static Reply call(String function, @Nullable Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocate(ADDRESS);
            int status = (int) invoke(JAVA_INT, function, append(arguments, out));
            String text = take(out.get(ADDRESS, 0));
            check(status, text);
            return new Reply(status, text == null ? "" : text);
        }
    }

    /** Calls a function whose last parameters are a place for a handle and {@code out}, and returns the handle. */
    static long open(String function, @Nullable Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment handle = arena.allocate(JAVA_LONG);
            call(function, append(arguments, handle));
            return handle.get(JAVA_LONG, 0);
        }
    }

    /** Calls a function that returns a status and has no {@code out}. */
    static void run(String function, @Nullable Object... arguments) {
        check((int) invoke(JAVA_INT, function, arguments), null);
    }

    /** Closes something. As for any {@code AutoCloseable}, doing so twice does nothing. */
    static void close(Runnable closing) {
        try {
            closing.run();
        } catch (TussleException failure) {
            if (failure.kind() != TussleException.Kind.CLOSED) {
                throw failure;
            }
        }
    }

    /** Calls any function. {@code result} is null if it returns nothing. */
    static Object invoke(@Nullable MemoryLayout result, String function, @Nullable Object... arguments) {
        MethodHandle handle = FUNCTIONS.computeIfAbsent(function, _ -> {
            MemoryLayout[] parameters =
                    Arrays.stream(arguments).map(Native::layout).toArray(MemoryLayout[]::new);
            return link(
                    function,
                    result == null ? FunctionDescriptor.ofVoid(parameters) : FunctionDescriptor.of(result, parameters));
        });
        try (Arena arena = Arena.ofConfined()) {
            List<Object> values = new ArrayList<>();
            for (Object argument : arguments) {
                values.add(toNative(argument, arena));
            }
            return handle.invokeWithArguments(values);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    static MethodHandle link(String function, FunctionDescriptor signature) {
        MemorySegment address = NativeLibrary.load()
                .find(function)
                .orElseThrow(() -> new TussleException(
                        TussleException.Kind.UNAVAILABLE,
                        "the native library has no `" + function + "`, so it is older than this jar"));
        return Linker.nativeLinker().downcallHandle(address, signature);
    }

    /** Reads a string that the library still owns. */
    static String read(MemorySegment string) {
        return string.reinterpret(Long.MAX_VALUE).getString(0);
    }

    /** Reads and frees a string that the library gave us. */
    static @Nullable String take(MemorySegment string) {
        if (string.address() == 0) {
            return null;
        }
        try {
            return read(string);
        } finally {
            invoke(null, "tussle_string_free", string);
        }
    }

    /** Makes an array of {@code TussleFile}: a path, and the address and length of the contents. */
    static MemorySegment files(Map<String, byte[]> files, Arena arena) {
        MemorySegment array = arena.allocate(JAVA_LONG, 3L * files.size());
        long index = 0;
        for (var file : files.entrySet()) {
            array.setAtIndex(ADDRESS, index++, string(file.getKey(), arena));
            array.setAtIndex(ADDRESS, index++, arena.allocateFrom(JAVA_BYTE, file.getValue()));
            array.setAtIndex(JAVA_LONG, index++, file.getValue().length);
        }
        return array;
    }

    private static MemorySegment string(String text, Arena arena) {
        if (text.indexOf('\0') >= 0) {
            throw new TussleException(TussleException.Kind.BAD_ARGUMENT, "a name or path cannot hold a NUL character");
        }
        return arena.allocateFrom(text);
    }

    static void check(int status, @Nullable String message) {
        if (status >= OK) {
            return;
        }
        TussleException.Kind kind = switch (status) {
            case -1 -> TussleException.Kind.BAD_ARGUMENT;
            case -2 -> TussleException.Kind.CLOSED;
            case -3 -> TussleException.Kind.BAD_EVENT;
            case -4 -> TussleException.Kind.BAD_MAP;
            case -5 -> TussleException.Kind.STORAGE;
            default -> TussleException.Kind.INTERNAL;
        };
        throw new TussleException(kind, message != null ? message : "the call failed: " + kind);
    }

    /** A downcall throws nothing checked, whatever {@code MethodHandle} declares. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
    }

    private static MemoryLayout layout(@Nullable Object argument) {
        return argument instanceof Long ? JAVA_LONG : ADDRESS;
    }

    private static Object toNative(@Nullable Object argument, Arena arena) {
        return switch (argument) {
            case null -> MemorySegment.NULL;
            case String text -> string(text, arena);
            case Path path -> string(path.toString(), arena);
            default -> argument;
        };
    }

    private static @Nullable Object[] append(@Nullable Object[] arguments, Object last) {
        Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
        all[arguments.length] = last;
        return all;
    }

    /** A status that is not an error, and the function's result, which is empty if it has none. */
    record Reply(int status, String text) {}
}
