package dev.tussle;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An engine, and the maps that a {@code tussle.toml} gives to a server's worlds. Any thread may use it, and every
 * method throws {@link TussleException} if it fails.
 */
public final class Worlds implements AutoCloseable {
    /** An event lists mobs only among this many nearest entities, so a report needs no more. */
    public static final int NEARBY_MOBS = 256;

    /** How long the core may remember a hit. */
    public static final int REMEMBERED_TICKS = 40;

    /** Each timed rule has details of its own, and each reload makes them anew. */
    private static final int MAX_KNOWN_DETAILS = 1 << 16;

    private final long handle;
    private final Map<Integer, Details> knownDetails = new ConcurrentHashMap<>();

    private Worlds(long handle) {
        this.handle = handle;
    }

    /**
     * Reads {@code tussle.toml} in a folder, after writing a default one if there is none.
     *
     * @param game what the game is like: its facts, effects and text form. The other options come from the file
     */
    public static Worlds open(Path folder, MapOptions game) {
        return new Worlds(Wire.number(Call.WORLDS_OPEN, 0, folder, game.toJson()));
    }

    /** As {@link #open}, but a mistake in the file is only logged, and is read again when the operator reloads. */
    public static Worlds start(Path folder, MapOptions game) {
        return new Worlds(Wire.number(Call.WORLDS_START, 0, folder, game.toJson()));
    }

    /** What an explosion does at a distance, for a game that has none of its own. It is 0 beyond twice the power. */
    public static double blastDamage(double power, double distance) {
        try (Wire wire = Wire.open(Call.BLAST_DAMAGE, 0)) {
            wire.put(power).put(distance).send();
            return wire.nextDouble();
        }
    }

    /**
     * Says that a world is loaded, and gives its map if a pattern matches it. Do not close the map. Worlds that share
     * one get equal maps: tick it once.
     */
    public Optional<TussleMap> load(String world) {
        long map = Wire.number(Call.WORLDS_LOAD, handle, world);
        return map == 0 ? Optional.empty() : Optional.of(new TussleMap(map));
    }

    /** Which map a loaded world has, if any. */
    public Optional<Binding> describe(String world) {
        return maps().stream().filter(map -> map.worlds.contains(world)).findAny();
    }

    /** The maps of the loaded worlds. */
    public List<Binding> maps() {
        return List.of(Json.GSON.fromJson(Wire.call(Call.WORLDS_MAPS, handle), Binding[].class));
    }

    /**
     * Reports an event to the host core, which passes it to the map of its world and queues the effects.
     *
     * @param details those that the event has
     * @param listed the radius within which it lists those whom the details ask for
     * @param hasInvulnerability whether a hit can make its victim invulnerable for a while
     * @param parties writes the event's entities
     */
    public Reply report(
            String world,
            Event event,
            Details details,
            double listed,
            boolean hasInvulnerability,
            Consumer<Parties> parties) {
        try (Wire wire = Wire.open(Call.REPORT, handle)) {
            wire.world(world).put(listed).put(details.number()).put(false).put(hasInvulnerability);
            String json = EventWriter.write(wire, event, parties).send();
            if (wire.status() == Wire.NEEDS) {
                return json != null
                        ? needs(json)
                        : Reply.needing(wire.nextDouble(), wire.nextLong() == 0 ? Details.WHOLE : details);
            }
            Outcome outcome = wire.verdict(json);
            long watch = wire.nextLong();
            return Reply.of(outcome, (int) watch, watch >>> Integer.SIZE != 0);
        }
    }

    /** The details that have this number, or an outline if no reply has given them yet. */
    public Details details(int number) {
        return number == Details.WHOLE.number() ? Details.WHOLE : knownDetails.getOrDefault(number, Details.OUTLINE);
    }

    /** The hits to report in a world, or null if it runs without rules. */
    public @Nullable Interest interest(String world) {
        return Json.GSON.fromJson(Wire.call(Call.WORLDS_INTEREST, handle, world), Interest.class);
    }

    /** The next thing to do. After each tick, one thread calls this until it gives null. */
    public @Nullable Task nextTask() {
        return Wire.task(Call.WORLDS_NEXT_TASK, handle);
    }

    /** Answers a {@code sweep} task, with one for each of its sweeps, in order. Do so before taking the next task. */
    public void swept(int map, List<Task.Swept> found) {
        try (Wire wire = Wire.open(Call.WORLDS_SWEPT, handle)) {
            wire.put(map).put(found.size());
            found.forEach(swept -> swept.write(wire));
            wire.send();
        }
    }

    /** Logs trouble in the adapter, unless the same trouble was logged in the last minute. */
    public void warn(String trouble, String detail) {
        Wire.call(Call.WORLDS_WARN, handle, trouble.replace('\0', ' '), detail.replace('\0', ' '));
    }

    /** Says that a world was unloaded. Its map is saved and closed if no other world has it. */
    public void unload(String world) {
        Wire.call(Call.WORLDS_UNLOAD, handle, world);
    }

    /**
     * Runs the operator's command, given what was typed after {@code /tussle}, and gives the reply as lines of plain
     * text. A reload reads the file again and retries the maps that failed, so {@link #load} each world afterwards.
     */
    public String command(String arguments) {
        return Wire.call(Call.WORLDS_COMMAND, handle, arguments);
    }

    /** The words that could stand in place of the last one, given what has been typed after {@code /tussle}. */
    public List<String> complete(String arguments) {
        return Wire.call(Call.WORLDS_COMPLETE, handle, arguments).lines().toList();
    }

    /** Waits until every map's state is on disk. */
    public void flush() {
        Wire.call(Call.WORLDS_FLUSH, handle);
    }

    /** Saves and closes every map, even if saving fails. */
    @Override
    public void close() {
        Wire.closeOnce(Call.WORLDS_CLOSE, handle);
    }

    private Reply needs(String json) {
        Reply needs = Json.GSON.fromJson(json, Reply.class);
        if (knownDetails.size() >= MAX_KNOWN_DETAILS) {
            knownDetails.clear();
        }
        knownDetails.put(needs.details().number(), needs.details());
        return needs;
    }

    /** A world's map. */
    public static final class Binding {
        // Gson sets these.
        private int id;
        private String name = "";
        private List<String> worlds = List.of();
        private List<Description.Command> commands = List.of();
        private boolean isOpen;
        private @Nullable String state;
        private @Nullable Long pruneTicks;

        private Binding() {}

        /** What tasks call it. */
        public int id() {
            return id;
        }

        public List<String> worlds() {
            return worlds;
        }

        public List<Description.Command> commands() {
            return commands;
        }

        /** False if it failed to open, so that its worlds run without rules. */
        public boolean isOpen() {
            return isOpen;
        }

        public String name() {
            return name;
        }

        /** The path of its state file, or null for an instance, which keeps none. */
        public @Nullable Path state() {
            return state == null ? null : Path.of(state);
        }

        /** What to pass to {@link TussleMap#prune} now and then, or null if the map is never pruned. */
        public @Nullable Long pruneTicks() {
            return pruneTicks;
        }
    }
}
