package dev.tussle;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a map is running. */
public final class Description {
    // Gson sets these.
    private List<String> modules = List.of();
    private List<Command> commands = List.of();
    private List<String> warnings = List.of();
    private long now;

    private Description() {}

    /** The modules' ids, in order. */
    public List<String> modules() {
        return modules;
    }

    public List<Command> commands() {
        return commands;
    }

    public List<String> warnings() {
        return warnings;
    }

    /** The map's clock, in ticks. */
    public long now() {
        return now;
    }

    /** A command that a module asks hosts to register. */
    public static final class Command {
        private String module = "";
        private String name = "";
        private String usage = "";
        private @Nullable String permission;

        private Command() {}

        public String module() {
            return module;
        }

        public String name() {
            return name;
        }

        public String usage() {
            return usage;
        }

        /** Null if everyone may use it. */
        public @Nullable String permission() {
            return permission;
        }
    }
}
