package dev.tussle.internal;

import dev.tussle.Effect;
import dev.tussle.Engine;
import dev.tussle.Log;
import dev.tussle.MapOptions;
import dev.tussle.TussleException;
import dev.tussle.TussleMap;
import dev.tussle.Worlds;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import net.kyori.adventure.audience.Audience;
import net.kyori.adventure.text.Component;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Runs the maps of one game server. Call {@link #tick} once a tick, from outside the game's handlers; the other methods
 * may be called from any thread. Nothing here throws because of a map, a module or the engine: trouble is logged, and
 * the worlds concerned run without rules.
 */
public final class Host<W, E> implements AutoCloseable {
    /** What may follow {@code /tussle}. */
    public static final List<String> OPERATIONS = List.of("status", "reload", "costs", "record", "stop");

    /** Effects that are still waiting after this many rounds of a shutdown are dropped. */
    private static final int CLOSING_ROUNDS = 32;

    private final Path folder;
    private final Services<W, E> services;
    private final Game<W, E> game;
    private final Logger log;
    private final Commands<W, E> commands;

    /** Every bound world, whether or not it has a map. */
    private final Map<W, String> names = new ConcurrentHashMap<>();

    private final Map<W, Arena<W, E>> arenaByWorld = new ConcurrentHashMap<>();
    private final Map<UUID, Arena<W, E>> arenaByPlayer = new ConcurrentHashMap<>();
    private final List<Arena<W, E>> arenas = new CopyOnWriteArrayList<>();

    // Effects call into the game, which may hold a lock of its own while it unloads a world. So binding must never
    // wait for a tick, and has a lock of its own.
    private final Object binding = new Object();
    private final Object ticking = new Object();

    /** Null if the engine could not start, and after closing. */
    private volatile @Nullable Worlds worlds;

    private volatile String whyStopped = "it has been closed";

    private Host(Path folder, Services<W, E> services) {
        this.folder = folder;
        this.services = services;
        this.game = services.game();
        this.log = services.log();
        this.commands = new Commands<>(this, services);
    }

    /** Starts the engine with the {@code tussle.toml} in a folder. */
    public static <W, E> Host<W, E> start(
            Path folder, Game<W, E> game, Actions<W, E> actions, Screens<W, E> screens, Logger log) {
        Host<W, E> host = new Host<>(folder, Services.of(game, actions, screens, log));
        host.startEngine();
        return host;
    }

    public Commands<W, E> commands() {
        return commands;
    }

    /** Where to send a world's events, or null if it runs without rules. */
    public @Nullable Arena<W, E> arena(@Nullable W world) {
        return world == null ? null : arenaByWorld.get(world);
    }

    /** Does something with a world's arena, if it has one. */
    public void withArena(@Nullable W world, Consumer<Arena<W, E>> action) {
        Arena<W, E> arena = arena(world);
        if (arena != null) {
            action.accept(arena);
        }
    }

    /** A world has loaded. It gets the map that matches its name, which is told of whoever is in it already. */
    public void bind(W world, String name) {
        synchronized (binding) {
            if (names.containsKey(world) || names.containsValue(name)) {
                throw new IllegalArgumentException("this world, or another called `" + name + "`, is already bound");
            }
            names.put(world, name);
            attach(world, name);
        }
    }

    /** A world is about to unload. Its map is closed if no other world has it. */
    public void unbind(W world) {
        synchronized (binding) {
            String name = names.remove(world);
            if (name == null) {
                return;
            }
            vacate(world);
            Arena<W, E> arena = arenaByWorld.remove(world);
            if (arena != null && arena.worlds.remove(world) && arena.worlds.isEmpty()) {
                arenas.remove(arena);
                services.agenda().add(arena.performer::close);
                services.agenda().add(commands::register);
            }
            withWorlds("the map of `" + name + "` could not be saved", open -> open.unload(name));
        }
    }

    /** A player has joined the server or changed world. Returns whether that changed their map. */
    public boolean enter(E player, W world) {
        return move(player, arena(world), "changed_world");
    }

    /** A player has {@code quit} or been {@code kicked}. */
    public void quit(E player, String reason) {
        move(player, null, reason);
    }

    /** Carries out waiting effects, moves each map's clock, answers its timers, and passes on the engine's log. */
    public void tick() {
        synchronized (ticking) {
            if (worlds == null) {
                return;
            }
            services.agenda().run();
            for (Arena<W, E> arena : arenas) {
                arena.attempt("a tick", arena::tick);
                noticeReload(arena);
            }
            services.agenda().run();
            Log.drain(this::log);
        }
    }

    /** Waits until every map's state is on disk. Call it when a world is saved, on the thread that ticks. */
    public void save() {
        synchronized (ticking) {
            arenas.forEach(arena -> arena.performer.save());
            withWorlds("the maps could not be saved", Worlds::flush);
        }
    }

    /** Runs the operator's command, given what was typed after {@code /tussle}. */
    public void operate(String arguments, Audience operator) {
        reply(arguments.strip()).lines().forEach(line -> operator.sendMessage(Component.text(line)));
    }

    /** Tells the maps that everyone has gone, carries out the last effects, and saves and closes everything. */
    @Override
    public void close() {
        synchronized (ticking) {
            if (worlds == null) {
                return;
            }
            names.keySet().forEach(this::vacate);
            finishAgenda();
            names.keySet().forEach(this::unbind);
            finishAgenda();
            withWorlds("the maps could not be saved", Worlds::close);
            whyStopped = "it has been closed";
            worlds = null;
            Log.drain(this::log);
        }
    }

    Collection<Arena<W, E>> arenas() {
        return arenas;
    }

    private void startEngine() {
        try {
            var unsupported = services.actions().unsupported();
            var effects = Effect.names().stream()
                    .filter(name -> !unsupported.contains(name))
                    .toList();
            worlds = Worlds.open(folder, MapOptions.DEFAULT.facts(game.facts()).effects(effects));
            log.info("Tussle {} has started", Engine.version());
        } catch (RuntimeException failure) {
            // Reading the game's facts runs other plugins' code, which may throw anything.
            whyStopped = failure instanceof TussleException ? failure.getMessage() : failure.toString();
            log.error("Tussle cannot start, so the server runs without its rules: {}", whyStopped);
        }
    }

    private void attach(W world, String name) {
        withWorlds(
                "`" + name + "` runs without rules until its map is mended and reloaded",
                open -> open.load(name).ifPresent(map -> {
                    Arena<W, E> arena = arenas.stream()
                            .filter(shared -> shared.map.equals(map))
                            .findAny()
                            .orElseGet(() -> openArena(map, open.describe(name).orElseThrow()));
                    arena.worlds.add(world);
                    arenaByWorld.put(world, arena);
                    log.info("`{}` runs the map `{}`", name, arena.name);
                    populate(world, arena);
                }));
    }

    private Arena<W, E> openArena(TussleMap map, Worlds.Binding bound) {
        Arena<W, E> arena = new Arena<>(bound, map, services);
        arenas.add(arena);
        commands.read(arena);
        return arena;
    }

    private void populate(W world, Arena<W, E> arena) {
        for (E entity : game.entities(world)) {
            if (game.isPlayer(entity)) {
                enter(entity, world);
            } else {
                arena.spawn(entity, "loaded");
            }
        }
    }

    private void vacate(W world) {
        withArena(world, arena -> {
            for (E entity : game.entities(world)) {
                if (game.isPlayer(entity)) {
                    quit(entity, "quit");
                } else {
                    arena.remove(entity, game.savesMobs() ? "unloaded" : "despawned");
                }
            }
        });
    }

    private boolean move(E player, @Nullable Arena<W, E> to, String reason) {
        UUID id = game.id(player);
        Arena<W, E> from = to == null ? arenaByPlayer.remove(id) : arenaByPlayer.put(id, to);
        if (Objects.equals(from, to)) {
            return false;
        }
        if (from != null) {
            from.leave(player, reason);
        }
        if (to != null) {
            to.join(player);
        }
        return true;
    }

    private String reply(String arguments) {
        synchronized (binding) {
            boolean isRetry = worlds == null && arguments.equalsIgnoreCase("reload");
            if (isRetry) {
                startEngine();
                names.forEach(this::attach);
            }
            Worlds open = worlds;
            if (open == null) {
                return "Tussle is not running: " + whyStopped;
            }
            try {
                return open.command(isRetry ? "status" : arguments);
            } catch (TussleException failure) {
                return failure.getMessage();
            } finally {
                if (!isRetry && arguments.toLowerCase(Locale.ROOT).startsWith("reload")) {
                    attachMended();
                }
            }
        }
    }

    private void attachMended() {
        names.forEach((world, name) -> {
            if (arena(world) == null) {
                attach(world, name);
            }
        });
    }

    private void noticeReload(Arena<W, E> arena) {
        try {
            if (arena.map.takeReloadResult()) {
                commands.read(arena);
            }
        } catch (TussleException _) {
            // The engine has logged why the reload failed, and the old modules run on.
        }
    }

    private void finishAgenda() {
        for (int round = 0; round < CLOSING_ROUNDS && !services.agenda().isEmpty(); round++) {
            services.agenda().run();
        }
    }

    private void withWorlds(String trouble, Consumer<Worlds> action) {
        Worlds open = worlds;
        try {
            if (open != null) {
                action.accept(open);
            }
        } catch (TussleException failure) {
            log.error("{}: {}", trouble, failure.getMessage());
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
}
