package dev.tussle.minestom;

import dev.tussle.adapter.Commands;
import dev.tussle.adapter.Host;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.CommandManager;
import net.minestom.server.command.CommandSender;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.command.builder.suggestion.SuggestionEntry;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;
import org.jspecify.annotations.Nullable;

/** Registers the operator's command and those of modules. */
final class MinestomCommands {
    private MinestomCommands() {}

    static Command registerOperator(Host<Instance, Entity> host) {
        return register(
                "tussle",
                sender -> !(sender instanceof Player player)
                        || player.getPermissionLevel() >= MinestomGame.OPERATOR_LEVEL,
                (sender, args) -> host.operate(args, sender),
                host::complete);
    }

    /** Returns what unregisters it. If the name is taken, players in the map's worlds still reach the module. */
    static Runnable registerModule(Commands<Instance, Entity> modules, String name) {
        CommandManager commands = MinecraftServer.getCommandManager();
        if (commands.commandExists(name)) {
            return () -> {};
        }
        Command command = register(
                name,
                sender -> !(sender instanceof Player player) || modules.isOffered(player, name),
                (sender, args) -> modules.run(sender instanceof Player player ? player : null, name, args),
                null);
        return () -> {
            commands.unregister(command);
            refreshClients();
        };
    }

    private static Command register(
            String name,
            Predicate<CommandSender> isAllowed,
            BiConsumer<CommandSender, String> run,
            @Nullable Function<String, List<String>> complete) {
        var words = ArgumentType.StringArray("arguments");
        if (complete != null) {
            words.setSuggestionCallback((sender, context, suggestion) -> {
                // Minestom stands a NUL in for a word that has not been begun.
                String line = context.getInput().replace("\0", "");
                int last = line.lastIndexOf(' ') + 1;
                suggestion.setStart(last + 1);
                suggestion.setLength(line.length() - last);
                if (isAllowed.test(sender)) {
                    complete.apply(line.substring(line.indexOf(' ') + 1))
                            .forEach(word -> suggestion.addEntry(new SuggestionEntry(word)));
                }
            });
        }
        Command command = new Command(name);
        command.setCondition((sender, _) -> isAllowed.test(sender));
        command.setDefaultExecutor((sender, _) -> run.accept(sender, ""));
        command.addSyntax((sender, context) -> run.accept(sender, context.getRaw(words)), words);
        MinecraftServer.getCommandManager().register(command);
        refreshClients();
        return command;
    }

    private static void refreshClients() {
        MinecraftServer.getConnectionManager().getOnlinePlayers().forEach(Player::refreshCommands);
    }
}
