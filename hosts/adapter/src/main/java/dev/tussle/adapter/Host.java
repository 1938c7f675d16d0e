package dev.tussle.adapter;

import dev.tussle.Details;
import dev.tussle.DueTimer;
import dev.tussle.Effect;
import dev.tussle.Engine;
import dev.tussle.Log;
import dev.tussle.MapOptions;
import dev.tussle.Task;
import dev.tussle.TussleException;
import dev.tussle.Worlds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import net.kyori.adventure.audience.Audience;
import net.kyori.adventure.text.Component;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Joins a game server to the host core. Call {@link #tick} once a tick, from outside the game's handlers; the other
 * methods may be called from any thread. Nothing here throws because of a map, a module or the engine: trouble is
 * logged, and the worlds concerned run without rules.
 */
public final class Host<W, E> implements AutoCloseable {
    /** The verbs of {@code /tussle} whose result comes later. */
    private static final List<String> SLOW_VERBS = List.of("check", "import", "reload");

    /** Effects that are still waiting after this many rounds of a shutdown are dropped. */
    private static final int CLOSING_ROUNDS = 32;

    final Game<W, E> game;
    final Snapshots<W, E> snapshots;
    final Places<W> places;
    final Behaviours<W, E> behaviours;
    final TimedBlocks<W> shownBlocks;
    final TimedBlocks<W> setBlocks;

    private final Path folder;
    private final Actions<W, E> actions;
    private final Logger log;
    private final Reports<W, E> reports;
    private final Commands<W, E> commands;

    /** Every bound world, whether or not it has a map. */
    private final Map<W, String> names = new ConcurrentHashMap<>();

    private final Map<String, W> worldsByName = new ConcurrentHashMap<>();

    /** What has been unloaded or closed, until the tasks that it left have been taken. */
    private final Map<String, W> unbound = new ConcurrentHashMap<>();

    private final Map<Integer, Worlds.Binding> closed = new ConcurrentHashMap<>();
    private final Queue<Runnable> later = new ConcurrentLinkedQueue<>();

    /** Who last used each of those verbs. */
    private final Map<String, Audience> operators = new ConcurrentHashMap<>();

    private final Object ticking = new Object();

    private volatile Maps<W, E> maps = new Maps<>(Map.of(), Map.of());

    /** Null if the engine could not start, and after closing. */
    private volatile @Nullable Worlds worlds;

    /** Null unless the engine could not start. */
    private volatile @Nullable String whyNotStarted;

    private volatile long now;

    /** The thread that is taking tasks, whose reports have their causes. */
    private volatile @Nullable Thread takingTasks;

    private Host(Path folder, Game<W, E> game, Actions<W, E> actions, Logger log) {
        this.folder = folder;
        this.game = game;
        this.actions = actions;
        this.log = log;
        this.snapshots = new Snapshots<>(game, names, this::isStunned);
        this.places = new Places<>(game);
        this.behaviours = new Behaviours<>(this, actions);
        this.shownBlocks = new TimedBlocks<>(
                this,
                (world, at, block) -> {
                    actions.sendBlock(world, at, block);
                    return true;
                },
                (world, at) -> actions.sendBlock(world, at, null));
        this.setBlocks = new TimedBlocks<>(this, actions::placeBlock, actions::restoreBlock);
        this.reports = new Reports<>(this, game, snapshots);
        this.commands = new Commands<>(this, game);
    }

    /** Starts the engine with the {@code tussle.toml} in a folder. */
    public static <W, E> Host<W, E> start(Path folder, Game<W, E> game, Actions<W, E> actions, Logger log) {
        Host<W, E> host = new Host<>(folder, game, actions, log);
        host.startEngine();
        return host;
    }

    /** Where to send the game's events. */
    public Reports<W, E> reports() {
        return reports;
    }

    public Commands<W, E> commands() {
        return commands;
    }

    /** A world's map, or null if it runs without rules. There is then no need to report its hits. */
    public Worlds.@Nullable Binding map(@Nullable W world) {
        Route<W, E> route = route(world);
        return route == null ? null : route.map;
    }

    /** A world has loaded. It gets the map that matches its name, which is told of whoever is in it already. */
    public void bind(W world, String name) {
        if (names.containsKey(world) || worldsByName.putIfAbsent(name, world) != null) {
            throw new IllegalArgumentException("this world, or another called `" + name + "`, is already bound");
        }
        names.put(world, name);
        load(name);
        readMaps();
        populate(world);
    }

    /** A world is about to unload. Its map is closed if no other world has it. */
    public void unbind(W world) {
        behaviours.doors.shutAllIn(world::equals);
        String name = names.get(world);
        if (name != null) {
            vacate(world, "changed_world");
            withWorlds("the map of `" + name + "` could not be saved", open -> open.unload(name));
            unbound.put(name, world);
            names.remove(world);
            worldsByName.remove(name);
            readMaps();
            endStrayBlocks();
        }
    }

    /** Moves each map's clock, carries out the waiting effects, answers timers, and passes on the engine's log. */
    public void tick() {
        synchronized (ticking) {
            now = now + 1;
            behaviours.tick(now);
            setBlocks.endUpTo(now);
            shownBlocks.endUpTo(now);
            names.keySet().forEach(reports::tick);
            takeTasks();
        }
    }

    /** Waits until every map's state is on disk. Call it when a world is saved, on the thread that ticks. */
    public void save() {
        synchronized (ticking) {
            actions.saveContainers(this);
            withWorlds("the maps could not be saved", Worlds::flush);
        }
    }

    /** Runs the operator's command, given what was typed after {@code /tussle}. */
    public void operate(String arguments, Audience operator) {
        Consumer<String> reply = text -> tell(operator, text);
        String typed = arguments.strip().toLowerCase(Locale.ROOT);
        SLOW_VERBS.stream().filter(typed::startsWith).forEach(verb -> operators.put(verb, operator));
        Maps<W, E> before = maps;
        boolean isRetry = typed.startsWith("reload") && retryStart();
        if (worlds == null) {
            reply.accept("Tussle is not running: " + Objects.requireNonNullElse(whyNotStarted, "it has been closed"));
        }
        withWorlds("/tussle failed", open -> reply.accept(open.command(isRetry ? "status" : arguments)));
        readMaps();
        names.forEach((world, name) -> {
            if (before.id(world) != maps.id(world)) {
                populate(world);
            }
        });
    }

    /** The words that could stand in place of the last one, given what has been typed after {@code /tussle}. */
    public List<String> complete(String arguments) {
        List<String> words = new ArrayList<>();
        withWorlds("/tussle failed", open -> words.addAll(open.complete(arguments)));
        return words;
    }

    private static void tell(Audience operator, String text) {
        text.lines().forEach(line -> operator.sendMessage(Component.text(line)));
    }

    /** Sends a player their boss bars again, at the next tick. Call it when they have changed world or respawned. */
    public void showBarsAgain(E player) {
        later(() -> actions.showBarsAgain(snapshots.id(player)));
    }

    /**
     * Whether one has summoned the other, or both go back to the same summoner. A mob must not choose an ally as its
     * target, though a {@code set_target} effect may give it one.
     */
    public boolean areAllies(E one, E other) {
        return snapshots.lineages.areAllies(one, other);
    }

    /** Whether the game may give a mob this target by its own choice. It may not if they are allies, or against {@code set_enemies}. */
    public boolean mayTarget(E mob, E target) {
        return behaviours.targeting.allows(mob, target);
    }

    /** Whether a mob has been given enemies that this one is among. It is for a mob whose target only the game can set. */
    public boolean isEnemy(E mob, E target) {
        return behaviours.targeting.isEnemy(mob, target);
    }

    /** Whether no wall is between the eyes of two entities in one world. */
    public boolean canSee(E one, E other) {
        return behaviours.targeting.canSee(one, other);
    }

    /** A mob's tamer or else its summoner, if that one is alive and in its world. */
    public @Nullable E ownerInWorld(E mob) {
        Owner owner = snapshots.lineages.owner(mob);
        E found = owner == null ? null : game.find(owner.id());
        boolean isHere = found != null && Objects.equals(game.world(found), game.world(mob));
        return isHere && (!game.isLiving(found) || game.health(found) > 0) ? found : null;
    }

    /** Says that a mob has opened a door. The host runs {@code shut} when the mob has left it or is gone, if it is still loaded. */
    public void holdDoor(E mob, W world, BlockPlace at, Runnable shut) {
        behaviours.doors.add(mob, world, at, shut);
    }

    /** Whether an entity must not walk, jump, strike or shoot. */
    public boolean isStunned(E entity) {
        return behaviours.stuns.has(entity);
    }

    /** Whether a rule has set the block at a place for a while. Nothing else should change it or move it. */
    public boolean isTemporary(W world, BlockPlace at) {
        return setBlocks.has(world, at);
    }

    /** Puts a temporary block back at once, as when a player breaks it. Returns whether there was one. */
    public boolean undoBlock(W world, BlockPlace at) {
        return setBlocks.endAt(world, at);
    }

    /** Does something that the game may refuse, such as making an item that a module named, and logs a refusal. */
    public void attempt(String what, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException | AbstractMethodError failure) {
            warn(what + " failed", failure);
        }
    }

    /** Tells the maps that everyone has gone, carries out the last effects, and saves and closes everything. */
    @Override
    public void close() {
        synchronized (ticking) {
            whyNotStarted = null;
            names.keySet().forEach(world -> vacate(world, "shutdown"));
            for (int round = 0; round < CLOSING_ROUNDS; round++) {
                takeTasks();
            }
            names.keySet().forEach(this::unbind);
            takeTasks();
            behaviours.stuns.endUpTo(Long.MAX_VALUE);
            behaviours.doors.shutAllIn(world -> true);
            actions.closeContainers(map -> false, this);
            withWorlds("the maps could not be saved", open -> {
                worlds = null;
                open.close();
                Log.drain(this::log);
            });
        }
    }

    @Nullable
    Worlds worlds() {
        return worlds;
    }

    /** Null if the world runs without rules. */
    @Nullable
    Route<W, E> route(@Nullable W world) {
        return world == null ? null : maps.byWorld.get(world);
    }

    boolean isInTask() {
        return Thread.currentThread().equals(takingTasks);
    }

    /** The name under which a world is bound. It is empty if it is not. */
    String name(@Nullable W world) {
        return world == null ? "" : names.getOrDefault(world, "");
    }

    @Nullable
    W world(String name) {
        return worldsByName.get(name);
    }

    /** The world of that name, even if it has only just been unbound. */
    @Nullable
    W lastWorld(String name) {
        return unbound.getOrDefault(name, world(name));
    }

    /** The map with that id, even if it has only just been closed. */
    Worlds.@Nullable Binding lastMap(int id) {
        return maps.byId.getOrDefault(id, closed.get(id));
    }

    @Nullable
    W anyWorld() {
        return names.keySet().stream().findAny().orElse(null);
    }

    long now() {
        return now;
    }

    /** Runs something on the thread that ticks. */
    void later(Runnable action) {
        later.add(action);
    }

    void warn(String trouble, Throwable failure) {
        warn(trouble, failure.getMessage() == null ? failure.toString() : failure.getMessage());
    }

    void warn(String trouble, String detail) {
        withWorlds(trouble, open -> open.warn(trouble, detail));
    }

    private void startEngine() {
        try {
            var effects = Effect.names().stream()
                    .filter(name -> !actions.unsupported().contains(name));
            worlds = Worlds.start(folder, MapOptions.DEFAULT.facts(game.facts()).effects(effects.toList()));
            whyNotStarted = null;
            log.info("Tussle {} has started", Engine.version());
            Log.drain(this::log);
        } catch (RuntimeException failure) {
            // Reading the game's facts runs other plugins' code, which may throw anything.
            whyNotStarted = failure instanceof TussleException ? failure.getMessage() : failure.toString();
            log.error("Tussle cannot start, so the server runs without its rules: {}", whyNotStarted);
        }
    }

    /** Tries again if the engine could not start, and returns whether it had to. */
    private synchronized boolean retryStart() {
        boolean hadFailed = whyNotStarted != null;
        if (hadFailed) {
            startEngine();
            names.values().forEach(this::load);
        }
        return hadFailed;
    }

    private void load(String name) {
        withWorlds("`" + name + "` runs without rules until its map is mended and reloaded", open -> open.load(name));
    }

    private void takeTasks() {
        // What another thread unbinds meanwhile is kept for the next tick.
        var goneWorlds = Map.copyOf(unbound);
        var goneMaps = Map.copyOf(closed);
        withWorlds("a tick failed", open -> {
            performAll(open);
            for (Runnable action = later.poll(); action != null; action = later.poll()) {
                attempt("a change to the game", action);
            }
            Log.drain(this::log);
        });
        goneWorlds.forEach(unbound::remove);
        goneMaps.forEach(closed::remove);
    }

    private void performAll(Worlds open) {
        takingTasks = Thread.currentThread();
        try {
            for (Task task = open.nextTask(); task != null; task = open.nextTask()) {
                if (task.map() != 0 && lastMap(task.map()) == null) {
                    // Another thread has only just opened it.
                    readMaps();
                }
                perform(new Scene<>(this, task, maps.byId.get(task.map())), open);
            }
        } finally {
            takingTasks = null;
            snapshots.players.clear();
        }
    }

    private void perform(Scene<W, E> scene, Worlds open) {
        Task task = scene.task;
        try {
            switch (task.kind()) {
                case "effect" -> Effects.carryOut(actions, task.effect(), task.options(), scene);
                case "timer" -> answer(task.timer(), open.details(task.details()), scene);
                case "event" -> reports.due(task.event(), open.details(task.details()), scene);
                case "sweep" -> open.swept(task.map(), new Sweeps<>(this).answer(task.sweeps()));
                case "move_texts" -> actions.moveTexts(task);
                case "reset" -> {
                    actions.clearScreen(task.player());
                    E player = snapshots.find(task.player());
                    if (player != null) {
                        behaviours.stuns.end(player);
                        actions.changedMap(player);
                    }
                }
                case "reply" -> tell(operators.getOrDefault(task.to(), Audience.empty()), task.text());
                case "maps_changed" -> {
                    readMaps();
                    actions.closeContainers(maps.byId::containsKey, this);
                }
                default -> throw new IllegalArgumentException("this adapter is older than the engine");
            }
        } catch (RuntimeException | AbstractMethodError failure) {
            String what = task.effect() == null
                    ? task.kind()
                    : "the effect `" + task.effect().jsonName() + "`";
            warn((scene.map == null ? "" : scene.map.name() + ": ") + what + " failed", failure);
        }
    }

    private void answer(DueTimer timer, Details details, Scene<W, E> scene) {
        E owner = scene.find(timer.owner());
        reports.timer(
                timer.event(null), owner, owner != null ? game.world(owner) : scene.world(), timer.radius(), details);
    }

    private synchronized void readMaps() {
        withWorlds("the maps could not be listed", open -> {
            List<Worlds.Binding> all =
                    open.maps().stream().filter(Worlds.Binding::isOpen).toList();
            Map<Integer, Attention<W, E>> attentions = new HashMap<>();
            maps.byWorld.values().forEach(route -> attentions.put(route.map.id(), route.attention));
            Map<W, Route<W, E>> byWorld = new HashMap<>();
            for (Worlds.Binding map : all) {
                Attention<W, E> attention = attentions.computeIfAbsent(map.id(), id -> new Attention<>(this));
                for (String name : map.worlds()) {
                    W world = world(name);
                    if (world != null) {
                        byWorld.put(world, new Route<>(name, map, attention));
                    }
                }
            }
            Map<Integer, Worlds.Binding> byId = all.stream().collect(Collectors.toMap(Worlds.Binding::id, map -> map));
            maps.byId.values().stream()
                    .filter(map -> !byId.containsKey(map.id()))
                    .forEach(map -> closed.put(map.id(), map));
            maps = new Maps<>(byWorld, byId);
            later(() -> commands.register(List.copyOf(maps.byId.values()), actions));
            later(this::endStrayBlocks);
        });
    }

    /** Ends the blocks in each world that no longer has the map that made them. */
    private void endStrayBlocks() {
        setBlocks.endIf((world, map) -> maps.id(world) != map);
        shownBlocks.endIf((world, map) -> maps.id(world) != map);
    }

    private void populate(W world) {
        Worlds.Binding map = map(world);
        if (map != null) {
            log.info("`{}` runs the map `{}`", name(world), map.name());
        }
        for (E entity : game.entities(world)) {
            if (game.isPlayer(entity)) {
                reports.enter(entity, world);
            } else {
                reports.spawn(entity, world, "loaded");
            }
        }
    }

    private void vacate(W world, String whyPlayersLeave) {
        for (E entity : game.entities(world)) {
            if (game.isPlayer(entity)) {
                reports.quit(entity, whyPlayersLeave);
            } else {
                reports.remove(entity, world, game.savesMobs() ? "unloaded" : "despawned");
            }
        }
    }

    private void withWorlds(String trouble, Consumer<Worlds> action) {
        Worlds open = worlds;
        try {
            if (open != null) {
                action.accept(open);
            }
        } catch (TussleException failure) {
            // The server can stop while another thread is in a handler.
            if (failure.kind() != TussleException.Kind.CLOSED) {
                log.error("{}: {}", trouble, failure.getMessage());
            }
        }
    }

    private void log(System.Logger.Level level, String line) {
        switch (level) {
            case ERROR -> log.error("{}", line);
            case WARNING -> log.warn("{}", line);
            case INFO -> log.info("{}", line);
            default -> log.debug("{}", line);
        }
    }

    /** The open maps. */
    private record Maps<W, E>(Map<W, Route<W, E>> byWorld, Map<Integer, Worlds.Binding> byId) {
        int id(W world) {
            return byWorld.containsKey(world) ? byWorld.get(world).map.id() : 0;
        }
    }

    /** A world that has a map. */
    record Route<W, E>(String name, Worlds.Binding map, Attention<W, E> attention) {}
}
