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
    private List<EntityId> players = List.of();
    private long display;
    private @Nullable DueTimer timer;
    private int details;
    private List<Frame> frames = List.of();
    private List<Long> gone = List.of();
    private @Nullable EntityId player;

    private Task() {}

    static Task ofEffect(Effect effect, int map, String world, List<EntityId> players, long display) {
        Task task = of("effect", map, world);
        task.effect = effect;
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

    /** {@code effect}, {@code timer}, {@code move_texts}, {@code reset} or {@code maps_changed}. Skip any other. */
    public String kind() {
        return task;
    }

    /** The {@linkplain Worlds.Binding#id id} of the map of an effect or a timer. */
    public int map() {
        return map;
    }

    /** The world of an effect or a timer. */
    public String world() {
        return world;
    }

    public @Nullable Effect effect() {
        return effect;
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

    /** The number of the {@linkplain Worlds#details details} to send with a timer's event. */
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

    /** Where a floating text now is. */
    public record Frame(long display, Vector position, double scale) {}
}
