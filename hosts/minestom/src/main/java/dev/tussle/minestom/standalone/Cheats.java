package dev.tussle.minestom.standalone;

import dev.tussle.minestom.Fighter;
import java.util.function.BiConsumer;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.CommandContext;
import net.minestom.server.command.builder.arguments.Argument;
import net.minestom.server.command.builder.arguments.ArgumentEnum;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.world.Difficulty;

/** The commands with which an operator sets up a fight. */
final class Cheats {
    private static final Argument<String[]> NAME =
            ArgumentType.StringArray("name").setDefaultValue(new String[0]);

    private Cheats() {}

    static void register() {
        MinecraftServer.getCommandManager()
                .setUnknownCommandCallback((sender, _) -> sender.sendMessage("Unknown command."));

        var kind = ArgumentType.EntityType("kind");
        register("summon", "KIND [NAME]", new Argument<?>[] {kind, NAME}, (player, context) -> {
            Fighter mob = new Fighter(context.get(kind));
            if (!name(context).isEmpty()) {
                mob.set(DataComponents.CUSTOM_NAME, Component.text(name(context)));
                mob.setCustomNameVisible(true);
            }
            Pos eyes = player.getPosition().withPitch(0);
            mob.setInstance(player.getInstance(), eyes.add(eyes.direction().mul(2)));
        });

        var item = ArgumentType.ResourceLocation("item");
        register("give", "ITEM [NAME]", new Argument<?>[] {item, NAME}, (player, context) -> {
            Material material = Material.fromKey(context.get(item));
            if (material == null) {
                player.sendMessage("There is no such item.");
                return;
            }
            ItemStack stack = ItemStack.of(material);
            player.getInventory()
                    .addItemStack(
                            name(context).isEmpty() ? stack : stack.withCustomName(Component.text(name(context))));
        });

        var level = ArgumentType.Enum("level", Difficulty.class).setFormat(ArgumentEnum.Format.LOWER_CASED);
        register(
                "difficulty",
                "peaceful|easy|normal|hard",
                new Argument<?>[] {level},
                (_, context) -> MinecraftServer.setDifficulty(context.get(level)));
    }

    private static void register(
            String name, String usage, Argument<?>[] arguments, BiConsumer<Player, CommandContext> run) {
        Command command = new Command(name);
        command.setCondition((sender, _) -> sender instanceof Player player && player.getPermissionLevel() >= 2);
        command.setDefaultExecutor((sender, _) -> sender.sendMessage("Usage: /" + name + " " + usage));
        command.addSyntax((sender, context) -> run.accept((Player) sender, context), arguments);
        MinecraftServer.getCommandManager().register(command);
    }

    private static String name(CommandContext context) {
        return String.join(" ", context.get(NAME));
    }
}
