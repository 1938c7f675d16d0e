package dev.tussle;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The library's numbers for names, which last as long as the process. */
final class Symbols {
    private static final Map<String, Integer> NUMBERS = new ConcurrentHashMap<>();

    private Symbols() {}

    /** A name's number, or 0 if the library cannot give it one. */
    static int of(String name) {
        Integer known = NUMBERS.get(name);
        return known != null ? known : intern(name);
    }

    private static int intern(String name) {
        int number = name.indexOf('\0') >= 0 ? 0 : (int) Native.invoke(JAVA_INT, "tussle_symbol", name);
        if (number != 0) {
            NUMBERS.put(name, number);
        }
        return number;
    }
}
