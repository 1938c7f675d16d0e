package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.tussle.Effect;
import dev.tussle.EntityId;
import dev.tussle.Item;
import dev.tussle.Stage;
import dev.tussle.Text;
import dev.tussle.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.CommandSender;
import net.minestom.server.command.builder.Command;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.EntityType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.potion.PotionEffect;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each effect changes the server, or reaches the bot. */
class EffectsIT extends TestServer {
    private static final Vector NEAR = new Vector(10, 64, 8);

    private EntityId alex;

    @BeforeEach
    void startWithNoRules() throws IOException {
        Files.writeString(Files.createDirectories(map()).resolve("map.toml"), "");
        startTussle();
        alex = EntityId.of(player.getUuid());
    }

    @Test
    void thePlayerSeesAndHears() throws Exception {
        perform(
                new Effect.FloatingText(text("secret"), NEAR, Vector.ZERO, 1, 0, 5, 1, alex),
                new Effect.Message(EntityId.of(1), "chat", text("secret")),
                new Effect.FloatingText(text("drifting"), NEAR, new Vector(0, 0.1, 0), 1, 0, 5, 1, null),
                new Effect.Message(alex, "chat", text("said")),
                new Effect.Message(null, "action_bar", text("low")),
                new Effect.Message(null, "subtitle", text("small")),
                new Effect.Message(null, "title", text("large")),
                new Effect.BossBar("a", null, text("King"), 0.5, "red"),
                new Effect.HideBossBar("a", alex),
                new Effect.Sound("block.anvil.land", NEAR, 1, 2, null),
                new Effect.Particle("flame", NEAR, Integer.MAX_VALUE, 1),
                new Effect.Reaction(alex, "pain", null, null));
        for (String seen : List.of(
                "display drifting",
                "chat \"said\"",
                "action_bar .*low",
                "set_title_subtitle .*small",
                "set_title_text .*large",
                "boss_bar .*King.*0.5",
                "boss_bar .*\"action\":1",
                "sound_effect .*\"pitch\":2",
                "world_particles .*4096.*flame",
                "hurt_animation",
                "gone text_display")) {
            bot.await("^" + seen);
        }
        assertFalse(bot.hasPrinted("secret"));
    }

    @Test
    void aHoverThatAClientCouldNotReadLeavesOnlyTheWords() throws Exception {
        for (String item : List.of("id: nonsense", "id: stick, components: {nonsense: 1}")) {
            var json = JsonParser.parseString("{text: odd, hover_event: {action: show_item, " + item + "}}");
            perform(new Effect.Message(alex, "chat", new Text("odd", json)));
            assertFalse(bot.await("^chat \"odd.*").group().contains("hover"));
        }
    }

    @Test
    void aMobIsChanged() throws Exception {
        Fighter mob = spawn(EntityType.ZOMBIE, world);
        EntityId id = EntityId.of(mob.getUuid());
        perform(
                new Effect.SetAttribute(id, "no_such_attribute", 1),
                new Effect.SetProperty(id, "no_ai", new JsonPrimitive(1)),
                new Effect.SetProperty(id, "team", new JsonPrimitive("red")),
                new Effect.SetAttribute(id, "max_health", 50),
                new Effect.SetHealth(id, 99, null),
                new Effect.Damage(id, 7, Stage.BASE, "minecraft:magic", alex, null),
                new Effect.Heal(id, 2, null),
                new Effect.SetName(id, text("Bob")),
                new Effect.AddTag(id, "a"),
                new Effect.AddTag(id, "b"),
                new Effect.RemoveTag(id, "a"),
                new Effect.Status(id, "minecraft:slowness", 3, 600),
                new Effect.Ignite(id, 600),
                new Effect.SetTarget(id, alex),
                new Effect.Equip(id, "head", Item.of("golden_helmet")),
                new Effect.Teleport(id, new Vector(3, 64, 4)));

        MinestomGame game = new MinestomGame();
        var builder = game.outline(mob);
        game.addProperties(mob, builder);
        game.addEquipment(mob, builder);
        var snapshot = builder.build();
        assertEquals(List.of(45.0, 50.0), List.of(snapshot.health(), snapshot.maxHealth()));
        assertEquals("Bob", snapshot.name());
        assertEquals(List.of("b"), snapshot.tags());
        assertEquals(new Vector(3, 64, 4), snapshot.position());
        assertEquals("minecraft:golden_helmet", snapshot.equipment().get("head").id());
        assertEquals(
                List.of(true, true, "red", 3.0),
                List.of("no_ai", "on_fire", "team", "status/minecraft:slowness").stream()
                        .map(snapshot.properties()::get)
                        .toList());
        assertTrue(((List<?>) snapshot.properties().get("kind_tags")).contains("minecraft:undead"));
        assertEquals(player, mob.getTarget());

        perform(new Effect.Knockback(id, new Vector(1, 0, 0)), new Effect.Status(id, "slowness", 0, 0));
        awaitTrue(() -> mob.getPosition().x() > 3.5);
        assertFalse(mob.hasEffect(PotionEffect.SLOWNESS));

        perform(new Effect.Remove(id, null), new Effect.Remove(alex, null));
        assertTrue(mob.isRemoved());
        assertTrue(player.isOnline());
    }

    @Test
    void thingsAreMadeInTheWorld() throws Exception {
        Vector far = new Vector(1e6, 64, 1e6);
        perform(
                new Effect.Summon("pig", far, null, null, null),
                new Effect.Summon("minecraft:pig", NEAR, null, null, null),
                new Effect.DropItem(NEAR, Item.of("stick")),
                new Effect.GiveItem(alex, Item.of("apple").withCount(3).named("<b>"), null));
        bot.await("^spawned pig");
        bot.await("^spawned item");
        assertNull(world.getChunkAt(Convert.pos(far)));
        ItemStack apples = player.getInventory().getItemStack(0);
        assertEquals(
                List.of(Material.APPLE, 3, Component.text("<b>")),
                List.of(apples.material(), apples.amount(), apples.get(DataComponents.CUSTOM_NAME)));

        perform(new Effect.Launch("arrow", new Vector(12, 64.6, 8), new Vector(-1.5, 0, 0), null, null));
        bot.await("^mob pig 7$");
        perform(new Effect.Explosion(NEAR, 1, false, false, alex, null));
        bot.await("^died pig");
        assertEquals(20, player.getHealth());
    }

    @Test
    void theConsoleRunsACommand() throws Exception {
        var sender = new CompletableFuture<CommandSender>();
        Command command = new Command("pay");
        command.setDefaultExecutor((by, _) -> sender.complete(by));
        MinecraftServer.getCommandManager().register(command);
        perform(new Effect.ConsoleCommand("pay", null));
        assertEquals(MinecraftServer.getCommandManager().getConsoleSender(), sender.getNow(null));
    }

    @Test
    void aTallGridHasPagesAndCannotBeEmptied() throws Exception {
        var cells = Collections.nCopies(49, new Effect.ItemGrid.Cell(Item.of("minecraft:apple"), true));
        perform(new Effect.ItemGrid("card", alex, text("Card"), 7, cells, false));
        assertNull(player.getOpenInventory());

        perform(new Effect.ItemGrid("card", alex, text("Card"), 7, cells, true));
        bot.await("^open_window .*1/2");
        bot.await("^window \\[null,(\"apple\",){7}null,null,\"apple\"");
        bot.type("shiftClick 1");
        bot.await("^open_window .*2/2");
        assertTrue(player.getInventory().getItemStack(8).isAir());

        perform(new Effect.ItemGrid("card", alex, text("Card"), 7, List.of(), false));
        assertNull(player.getOpenInventory());
    }

    @Test
    void aContainerKeepsItsItemsOverARestartUntilItIsDiscarded() throws Exception {
        Effect open = new Effect.OpenContainer("pack", alex, text("Pack"), 1);
        ItemStack sword = ItemStack.of(Material.IRON_SWORD).with(DataComponents.DAMAGE, 5);
        perform(open);
        player.getOpenInventory().setItemStack(4, sword);

        stopTussle();
        startTussle();
        perform(open);
        assertEquals(sword, player.getOpenInventory().getItemStack(4));

        perform(new Effect.DiscardContainer("pack"), open);
        assertTrue(player.getOpenInventory().getItemStack(4).isAir());
    }

    @Test
    void aDamagedFileOfContainersIsLeftAlone() throws Exception {
        var file = Files.writeString(folder.resolve("state/arena.db.containers.json"), "{\"version\":1,");
        perform(new Effect.OpenContainer("pack", alex, text("Pack"), 1));
        assertNull(player.getOpenInventory());
        tussle.save();
        assertEquals("{\"version\":1,", Files.readString(file));
    }

    private static Text text(String words) {
        return new Text(words, new JsonPrimitive(words));
    }
}
