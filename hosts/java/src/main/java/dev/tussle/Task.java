package dev.tussle;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something for an adapter to do, outside the game's own handlers. Its {@link #kind} says which fields it has. */
public final class Task {
    // Gson sets these for the rarer tasks.
    private String task = "";
    private int map;
    private String world = "";
    private @Nullable Effect effect;
    private Effect.@Nullable Options options;
    private List<Vector> points = List.of();
    private List<EntityId> players = List.of();
    private long display;
    private @Nullable DueTimer timer;
    private @Nullable Due event;
    private int details;
    private List<Sweep> sweeps = List.of();
    private List<Frame> frames = List.of();
    private List<Long> gone = List.of();
    private @Nullable EntityId player;
    private String to = "";
    private String text = "";

    private Task() {}

    static Task ofEffect(
            Effect effect,
            Effect.@Nullable Options options,
            int map,
            String world,
            List<EntityId> players,
            long display,
            List<Vector> points) {
        Task task = of("effect", map, world);
        task.effect = effect;
        task.options = options;
        task.points = points;
        task.players = players;
        task.display = display;
        return task;
    }

    static Task ofTimer(int map, String world, DueTimer timer, int details) {
        Task task = of("timer", map, world);
        task.timer = timer;
        task.details = details;
        return task;
    }

    static Task ofEvent(int map, String world, Due event, int details) {
        Task task = of("event", map, world);
        task.event = event;
        task.details = details;
        return task;
    }

    static Task ofSweeps(int map, List<Sweep> sweeps) {
        Task task = of("sweep", map, "");
        task.sweeps = sweeps;
        return task;
    }

    static Task ofMoves(List<Frame> frames, List<Long> gone) {
        Task task = of("move_texts", 0, "");
        task.frames = frames;
        task.gone = gone;
        return task;
    }

    private static Task of(String kind, int map, String world) {
        Task task = new Task();
        task.task = kind;
        task.map = map;
        task.world = world;
        return task;
    }

    /**
     * {@code effect}, {@code timer}, {@code event}, {@code sweep}, {@code move_texts}, {@code reset}, {@code
     * reply} or {@code maps_changed}. Skip any other.
     */
    public String kind() {
        return task;
    }

    /** The {@linkplain Worlds.Binding#id id} of the map of an effect, a timer, an event or a sweep. */
    public int map() {
        return map;
    }

    /** The world of an effect, a timer or an event. */
    public String world() {
        return world;
    }

    public @Nullable Effect effect() {
        return effect;
    }

    /** The effect's options, or null if it uses none. */
    public Effect.@Nullable Options options() {
        return options;
    }

    /** The points of a particle effect's shape. If there are any, show its count at each, and none at its position. */
    public List<Vector> points() {
        return points;
    }

    /** The players whom an effect with a {@code to} is for. */
    public List<EntityId> players() {
        return players;
    }

    /** The number by which frames will name an effect's floating text. */
    public long display() {
        return display;
    }

    public @Nullable DueTimer timer() {
        return timer;
    }

    /** The event to report. */
    public @Nullable Due event() {
        return event;
    }

    /** What to answer with {@link Worlds#swept}. */
    public List<Sweep> sweeps() {
        return sweeps;
    }

    /** The number of the {@linkplain Worlds#details details} to send with an event, or a timer's event. */
    public int details() {
        return details;
    }

    /** The floating texts to move. */
    public List<Frame> frames() {
        return frames;
    }

    /** The floating texts to remove. */
    public List<Long> gone() {
        return gone;
    }

    /** The player whose boss bars and grid are to be reset, as they have changed map or left. */
    public @Nullable EntityId player() {
        return player;
    }

    /** The verb of {@code /tussle} that a reply answers. */
    public String to() {
        return to;
    }

    /** A reply's lines of plain text. */
    public String text() {
        return text;
    }

    /** Where a floating text now is. */
    public record Frame(long display, Vector position, double scale) {}

    /**
     * An event to report with those of its parties that are there. The core fills in the rest.
     *
     * @param radius how far to list entities around the origin, or with none around the entity
     */
    public record Due(
            EventKind kind,
            @Nullable EntityId entity,
            @Nullable EntityId attacker,
            @Nullable Vector origin,
            double radius) {}

    /**
     * One tick of a scripted projectile's flight.
     *
     * @param walls whether to look for a wall
     * @param bodies whom to list, of those whose feet are within {@code reach} of {@code to}
     */
    public record Sweep(
            String world,
            Vector from,
            Vector to,
            boolean walls,
            Details.Listing bodies,
            double reach,
            @Nullable EntityId follow) {}

    /**
     * What a game found for a sweep.
     *
     * @param isLoaded whether its {@code to} is. If not, the projectile ends
     * @param wall the distance from its {@code from} to the first block that stops an arrow
     * @param bodies the living, but for spectators and creative players. A few too many do no harm
     * @param followed its {@code follow} entity, if that is in its world
     */
    public record Swept(
            boolean isLoaded,
            @Nullable Double wall,
            List<Body> bodies,
            @Nullable Body followed) {
        void write(Wire wire) {
            wire.put(isLoaded).put(wall != null);
            if (wall != null) {
                wire.put(wall.doubleValue());
            }
            wire.put(bodies.size());
            for (Body body : bodies) {
                body.write(wire);
            }
            wire.put(followed != null);
            if (followed != null) {
                followed.write(wire);
            }
        }
    }

    /** The box that an entity fills. Its position is that of its feet. */
    public record Body(EntityId id, Vector position, double width, double height) {
        void write(Wire wire) {
            wire.put(id).put(position).put(width).put(height);
        }
    }
}
