package dev.tussle.internal;

import dev.tussle.Description;
import dev.tussle.EventKind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import org.jspecify.annotations.Nullable;

/** The commands that modules declare, and their say in players' other commands. */
public final class Commands<W, E> {
    /** No module may take these over or cancel them, since they are how a bad module is replaced. */
    private static final Set<String> OPERATOR_COMMANDS = Set.of("tussle", "tussle:tussle");

    private final Host<W, E> host;
    private final Services<W, E> services;
    private final Game<W, E> game;

    /** What unregisters each name. Only the ticking thread uses it. */
    private final Map<String, Runnable> registered = new HashMap<>();

    Commands(Host<W, E> host, Services<W, E> services) {
        this.host = host;
        this.services = services;
        this.game = services.game();
    }

    /**
     * Shows a line that a player typed to the map of their world, and returns whether the game must now drop it: either
     * a module has that command, even if another plugin has it too, or a module cancelled it.
     */
    public boolean intercept(E player, String line) {
        Arena<W, E> arena = host.arena(game.world(player));
        if (arena == null) {
            return false;
        }
        String[] words = line.strip().replaceFirst("^/", "").split("\\s+", 2);
        String name = words[0].toLowerCase(Locale.ROOT);
        String args = words.length > 1 ? words[1] : "";
        if (OPERATOR_COMMANDS.contains(name)) {
            return false;
        }
        if (arena.commands.containsKey(name)) {
            run(player, name, args);
            return true;
        }
        return arena.map.wants(EventKind.COMMAND) && arena.command(player, name, args, permissions(player, arena));
    }

    /** Runs a module's command: for a player in their own map, and for the console, which is null, in every map. */
    public void run(@Nullable E player, String name, String args) {
        if (player == null) {
            host.arenas().stream()
                    .filter(arena -> arena.commands.containsKey(name))
                    .forEach(arena -> arena.command(null, name, args, List.of()));
            return;
        }
        Arena<W, E> arena = host.arena(game.world(player));
        Description.Command command = arena == null ? null : arena.commands.get(name);
        if (command == null) {
            refuse(player, "/" + name + " does not work in this world.");
        } else if (!isAllowed(player, command)) {
            refuse(player, "/" + name + " needs the permission " + command.permission() + ".");
        } else {
            arena.command(player, name, args, permissions(player, arena));
        }
    }

    /** Whether a player can use a module's command where they are. */
    public boolean isOffered(E player, String name) {
        Arena<W, E> arena = host.arena(game.world(player));
        Description.Command command = arena == null ? null : arena.commands.get(name);
        return command != null && isAllowed(player, command);
    }

    /** Reads a map's commands, after it has opened or reloaded. */
    void read(Arena<W, E> arena) {
        arena.commands = arena.map.describe().commands().stream()
                .collect(Collectors.toUnmodifiableMap(
                        Description.Command::name, command -> command, (first, _) -> first));
        services.agenda().add(this::register);
    }

    /** Makes the game's commands those that the open maps declare. */
    void register() {
        Set<String> declared = host.arenas().stream()
                .flatMap(arena -> arena.commands.keySet().stream())
                .collect(Collectors.toSet());
        for (String name : Set.copyOf(registered.keySet())) {
            if (!declared.contains(name)) {
                registered.remove(name).run();
            }
        }
        declared.forEach(name -> registered.computeIfAbsent(name, services.actions()::registerCommand));
    }

    private boolean isAllowed(E player, Description.Command command) {
        return command.permission() == null || game.hasPermission(player, command.permission());
    }

    /** Those that the player is known to hold, and those of the map's commands that they hold by default. */
    private List<String> permissions(E player, Arena<W, E> arena) {
        Stream<String> declared = arena.commands.values().stream()
                .map(Description.Command::permission)
                .filter(permission -> permission != null && game.hasPermission(player, permission));
        return Stream.concat(declared, game.permissions(player).stream())
                .distinct()
                .toList();
    }

    private void refuse(E player, String why) {
        game.audience(player).sendMessage(Component.text(why, NamedTextColor.RED));
    }
}
