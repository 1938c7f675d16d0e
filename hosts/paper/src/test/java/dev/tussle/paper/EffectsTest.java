package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonPrimitive;
import dev.tussle.Effect;
import dev.tussle.EntityId;
import dev.tussle.Item;
import dev.tussle.Stage;
import dev.tussle.Text;
import dev.tussle.Vector;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.bukkit.GameRules;
import org.bukkit.Material;
import org.bukkit.entity.Arrow;
import org.bukkit.entity.Dolphin;
import org.bukkit.event.entity.FoodLevelChangeEvent;
import org.bukkit.inventory.ItemStack;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mockbukkit.mockbukkit.simulate.entity.PlayerSimulation;

/** The effects that MockBukkit can show. */
class EffectsTest extends MockServer {
    private static final Vector NEAR = new Vector(3, 64, 4);
    private static final Text BOB = new Text("Bob", new JsonPrimitive("Bob"));

    private EntityId player;

    @BeforeEach
    void startWithNoRules() throws IOException {
        start("");
        player = EntityId.of(alex.getUniqueId());
    }

    @Test
    void aMobIsChanged() {
        Dolphin mob = spawnDolphin(world);
        EntityId id = EntityId.of(mob.getUniqueId());
        perform(
                new Effect.SetAttribute(id, "No Such", 1),
                new Effect.SetAttribute(id, "max_health", 50),
                new Effect.SetAttribute(id, "armor", 4),
                new Effect.SetHealth(id, 99, null),
                new Effect.Damage(id, 8, Stage.BASE, "minecraft:magic", player, null),
                new Effect.Damage(id, 8, Stage.FINAL, "magic", null, null),
                new Effect.SetProperty(id, "no_ai", new JsonPrimitive(1)),
                new Effect.SetProperty(id, "team", new JsonPrimitive("red")),
                new Effect.SetName(id, BOB),
                new Effect.AddTag(id, "a"),
                new Effect.AddTag(id, "b"),
                new Effect.RemoveTag(id, "a"),
                new Effect.Status(id, "minecraft:slowness", 3, 600),
                new Effect.Ignite(id, 600),
                new Effect.Knockback(id, new Vector(0, 400, 0)),
                new Effect.SetTarget(id, player),
                new Effect.Equip(id, "head", Item.of("minecraft:golden_helmet")),
                new Effect.Teleport(id, NEAR));

        PaperGame game = new PaperGame(new Hunger());
        var builder = game.outline(mob);
        game.addProperties(mob, builder);
        game.addEquipment(mob, builder);
        var snapshot = builder.build();
        assertEquals(
                List.of(50.0 - 4 - 8, 50.0, "Bob", List.of("b"), NEAR),
                List.of(
                        snapshot.health(),
                        snapshot.maxHealth(),
                        snapshot.name(),
                        snapshot.tags(),
                        snapshot.position()));
        assertEquals("minecraft:golden_helmet", snapshot.equipment().get("head").id());
        assertEquals(
                List.of(4.0, true, true, "red", 3.0, 10.0),
                Stream.of("armor", "no_ai", "on_fire", "team", "status/minecraft:slowness", "velocity_y")
                        .map(snapshot.properties()::get)
                        .toList());
        assertEquals(alex, mob.getTarget());

        perform(new Effect.Remove(id, null));
        assertFalse(mob.isValid());
    }

    @Test
    void thingsAreMadeInTheWorld() {
        perform(
                new Effect.Summon("dolphin", NEAR, null, player, null),
                new Effect.Summon("dolphin", new Vector(1e6, 64, 0), null, player, null),
                new Effect.Launch("arrow", NEAR, new Vector(1, 0, 0), player, null),
                new Effect.DropItem(NEAR, Item.of("minecraft:stick")),
                new Effect.GiveItem(player, Item.of("minecraft:apple").withCount(3), null),
                new Effect.BossBar("a", null, BOB, 0.5, "red"));
        assertEquals(
                List.of(alex),
                world.getEntitiesByClass(Dolphin.class).stream()
                        .map(Dolphin::getTarget)
                        .toList());
        assertEquals(
                alex, world.getEntitiesByClass(Arrow.class).iterator().next().getShooter());
        assertEquals(1, world.getEntitiesByClass(org.bukkit.entity.Item.class).size());
        assertTrue(alex.getInventory().contains(Material.APPLE, 3));
        assertEquals(0.5, alex.getBossBars().iterator().next().progress());
    }

    @Test
    void aGameRuleIsPutBackAsItWas() {
        perform(new Effect.GameRule("keep_inventory", "true"), new Effect.GameRule("keep_inventory", "true"));
        assertTrue(world.getGameRuleValue(GameRules.KEEP_INVENTORY));
        perform(new Effect.GameRule("keep_inventory", null));
        assertFalse(world.getGameRuleValue(GameRules.KEEP_INVENTORY));
    }

    @Test
    void hungerCanBeTurnedOff() {
        perform(new Effect.SetProperty(player, "no_hunger", new JsonPrimitive(1)));
        assertFalse(new FoodLevelChangeEvent(alex, 1, null).callEvent());
        perform(new Effect.SetProperty(player, "no_hunger", new JsonPrimitive(0)));
        assertTrue(new FoodLevelChangeEvent(alex, 1, null).callEvent());
    }

    @Test
    void aGridIsLockedAndAContainerIsNot() {
        var cells = List.of(new Effect.ItemGrid.Cell(Item.of("minecraft:apple"), false));
        perform(new Effect.ItemGrid("card", player, BOB, 1, cells, true));
        assertEquals(
                new ItemStack(Material.APPLE),
                alex.getOpenInventory().getTopInventory().getItem(4));
        assertTrue(new PlayerSimulation(alex).simulateInventoryClick(4).isCancelled());

        perform(new Effect.OpenContainer("pack", player, BOB, 2));
        assertEquals(18, alex.getOpenInventory().getTopInventory().getSize());
        assertFalse(new PlayerSimulation(alex).simulateInventoryClick(4).isCancelled());
    }

    private void perform(Effect... effects) {
        Stream.of(effects).forEach(effect -> plugin.host().arena(world).perform(effect, world));
        tick(1);
    }
}
