package dev.tussle.minestom.standalone;

import java.net.InetSocketAddress;
import java.util.Set;
import java.util.TreeSet;

/** The command line. */
record Options(InetSocketAddress address, Set<String> operators) {
    static final String USAGE = "usage: java -jar tussle-minestom.jar [--address ADDRESS] [--port PORT] [--op NAME]...";

    static Options parse(String... args) {
        String host = "127.0.0.1";
        int port = 25565;
        Set<String> operators = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (int index = 0; index < args.length; index += 2) {
            switch (args[index]) {
                case "--address" -> host = value(args, index);
                case "--port" -> port = port(value(args, index));
                case "--op" -> operators.add(value(args, index));
                default -> throw new IllegalArgumentException("unknown option `" + args[index] + "`");
            }
        }
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("--address: `" + host + "` is not a known address");
        }
        return new Options(address, operators);
    }

    private static String value(String[] args, int index) {
        if (index + 1 == args.length) {
            throw new IllegalArgumentException(args[index] + " needs a value");
        }
        return args[index + 1];
    }

    private static int port(String text) {
        if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65_535) {
            throw new IllegalArgumentException("--port: `" + text + "` is not a number from 0 to 65535");
        }
        return Integer.parseInt(text);
    }
}
