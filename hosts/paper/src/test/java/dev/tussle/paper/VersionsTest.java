package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonParser;
import dev.tussle.Text;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TranslatableComponent;
import net.kyori.adventure.text.event.ClickEvent;
import net.kyori.adventure.text.event.HoverEvent;
import net.kyori.adventure.text.event.HoverEvent.ShowItem;
import net.kyori.adventure.text.serializer.gson.GsonDataComponentValue;
import org.bukkit.GameRule;
import org.bukkit.entity.Cow;
import org.bukkit.entity.Hoglin;
import org.bukkit.entity.Husk;
import org.bukkit.entity.Skeleton;
import org.bukkit.persistence.PersistentDataType;
import org.junit.jupiter.api.Test;

/** What the plugin does in a way of its own on some versions of Paper. */
@SuppressWarnings("removal") // The old constants are the only ones in every version.
class VersionsTest extends MockServer {
    @Test
    void gameRulesHaveTheirNewNames() {
        GameRules.set(world, "minecraft:advance_time", "false");
        GameRules.set(world, "random_tick_speed", "9");
        assertFalse(world.getGameRuleValue(GameRule.DO_DAYLIGHT_CYCLE));
        assertEquals(9, world.getGameRuleValue(GameRule.RANDOM_TICK_SPEED));
        for (String wrong : List.of("keepInventory", "no_such_rule", "other:raids")) {
            assertEquals(
                    "the game has no game rule `" + wrong + "`",
                    assertThrows(IllegalArgumentException.class, () -> GameRules.set(world, wrong, "true"))
                            .getMessage());
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void aRuleThatOnceMeantTheOppositeIsTurnedRound() {
        GameRule<?> raids = GameRule.getByName("raids");
        GameRule<Boolean> own = raids != null ? (GameRule<Boolean>) raids : GameRule.DISABLE_RAIDS;
        world.setGameRule(own, raids != null);
        GameRules.set(world, "raids", "false");
        assertEquals(raids == null, world.getGameRuleValue(own));
        assertEquals("true", SavedData.get(world, SavedData.key("game_rule/raids"), PersistentDataType.STRING));
        GameRules.set(world, "raids", null);
        assertEquals(raids != null, world.getGameRuleValue(own));
    }

    @Test
    void theSunAndPeacefulSpareSomeEnemies() {
        assertTrue(MobKinds.burnsInSun(spawn(Skeleton.class)));
        assertFalse(MobKinds.burnsInSun(spawn(Husk.class)));
        assertTrue(MobKinds.isUnpeaceful(spawn(Husk.class)));
        assertFalse(MobKinds.isUnpeaceful(spawn(Hoglin.class)));
    }

    @Test
    void aMobHasTheGamesDeathMessageIfPaperGivesIt() {
        assertEquals(server.getMinecraftVersion().equals("1.21.4"), NewerApi.deathMessage(spawn(Husk.class)) == null);
    }

    @Test
    void aTextKeepsItsClickAndHover() {
        Component text = text("""
                {text: 'Key', click_event: {action: run_command, command: '/key'},
                 hover_event: {action: show_item, id: 'minecraft:stick', count: 2,
                  components: {'minecraft:custom_name': {text: 'Key'}, 'minecraft:enchantments': {}}}}
                """);
        assertEquals(ClickEvent.runCommand("/key"), text.clickEvent());
        ShowItem item = (ShowItem) text.hoverEvent().value();
        var name = item.dataComponentsAs(GsonDataComponentValue.class).get(Key.key("custom_name"));
        assertEquals(2, item.count());
        assertEquals(
                JsonParser.parseString(
                        server.getMinecraftVersion().equals("1.21.4") ? "'{\"text\":\"Key\"}'" : "{text: Key}"),
                name.element());
    }

    @Test
    void soDoItsPartsAndItsArguments() {
        Component text = text("""
                {translate: 'chat.square_brackets',
                 with: [{text: 'a', hover_event: {action: show_entity, id: 'minecraft:pig', uuid: [0, 0, 0, 1], name: 'Pig'}}],
                 extra: [{text: 'b', click_event: {action: change_page, page: 2}, hover_event: {action: show_text, value: 'Tip'}},
                  {text: 'c', click_event: {action: custom, id: 'a:b'}}]}
                """);
        assertEquals(
                HoverEvent.showEntity(Key.key("pig"), new UUID(0, 1), Component.text("Pig")),
                ((TranslatableComponent) text)
                        .arguments()
                        .getFirst()
                        .asComponent()
                        .hoverEvent());
        assertEquals(
                Component.text("b").clickEvent(ClickEvent.changePage(2)).hoverEvent(Component.text("Tip")),
                text.children().getFirst());
    }

    @Test
    void aMobThatIsRiddenIsTeleported() throws IOException {
        startProbe();
        Cow mount = spawn(Cow.class);
        mount.addPassenger(spawn(Skeleton.class));
        tell("teleport a 3,64,4");
        assertEquals(
                List.of(3.0, 4.0, 1),
                List.of(mount.getX(), mount.getZ(), mount.getPassengers().size()));
    }

    private static Component text(String json) {
        return Convert.text(new Text("Key", JsonParser.parseString(json)));
    }
}
