package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import net.kyori.adventure.text.Component;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.potion.Potion;
import net.minestom.server.potion.PotionEffect;
import org.junit.jupiter.api.Test;

/** The adapter leaves out the hits that no rule wants, and what no rule reads. No rule may notice. */
class SparingIT extends SteppedWorld {
    @Test
    void whatARuleFirstReadsLateIsThereThenAndAfterwards() throws Exception {
        List<String> readings = List.of(
                "self.armor",
                "self.status('speed')",
                "self.head",
                "self.target.name",
                "attacker.game_mode",
                "weapon",
                "weapon.name",
                "count('players', 8)",
                "count('mobs', 8)");
        StringBuilder rules = new StringBuilder();
        for (int index = 0; index < readings.size(); index++) {
            rules.append("""
                    rules.r%d = { on = 'hurt', if = 'amount == %d', do = { message = "${%s}", to = 'attacker' } }
                    """.formatted(index, index + 1, readings.get(index)));
        }
        start(rules.toString());
        Fighter cow = spawn(EntityType.COW);
        spawn(EntityType.PIG);
        cow.getAttribute(Attribute.ARMOR).setBaseValue(6);
        cow.addEffect(new Potion(PotionEffect.SPEED, 1, 600));
        cow.setHelmet(ItemStack.of(Material.IRON_HELMET));
        cow.setTarget(alex);
        alex.setItemInMainHand(ItemStack.of(Material.STICK).withCustomName(Component.text("Twig")));
        told();
        for (int amount = 1; amount <= readings.size(); amount++) {
            for (int repeat = 0; repeat < 3; repeat++) {
                hit(cow, "player_attack", alex, amount);
                cow.heal();
            }
        }
        var once = Stream.of("8", "2", "minecraft:iron_helmet", "Alex", "survival", "Twig", "Twig", "1", "1");
        assertEquals(once.flatMap(line -> Stream.of(line, line, line)).toList(), told());
    }

    @Test
    void eachOfManyTimersFindsAPlayerWhereTheLastOnesLeftThem() throws Exception {
        start("""
                rules.a = { every = '1s', for = 'cow', do = { message = 'Near', to = 'players', within = 4 } }
                rules.b = { every = '1s', for = '#portal', do = { teleport = 'players', at = [40, 64, 0], within = 4 } }
                """);
        // Timers that are due together run in the order of their owners' ids.
        for (int index = 0; index < 60; index++) {
            LivingEntity cow = new LivingEntity(EntityType.COW, new UUID(1, index));
            cow.setTag(MinestomGame.TAGS, index == 19 ? List.of("portal") : List.of());
            cow.setInstance(world, index < 30 ? HERE : new Pos(40, 64, 0));
        }
        told();
        pass(20);
        assertEquals(20 + 30, told().size());
    }

    @Test
    void aDeathHasItsKillerThoughNoRuleWantsHits() throws Exception {
        start("rules.r = { on = 'death', do = { message = '${attacker} ${damage_type} ${amount}', to = 'everyone' } }");
        Fighter cow = spawn(EntityType.COW);
        cow.setHealth(10);
        hit(cow, "player_attack", alex, 6);
        hit(cow, "player_attack", alex, 6);
        assertEquals(List.of("Alex minecraft:player_attack 4"), told());
    }

    @Test
    void aHitThatNoRuleWantsDoesNotPassOnTheNotesOfTheLast() throws Exception {
        start("""
                rules.mark = { on = 'attack', for = 'players', do = { note = 'marked' } }
                rules.tell = { on = 'hit', for = 'pig', do = { message = "${noted('marked')}", to = 'everyone' } }
                """);
        Fighter cow = spawn(EntityType.COW);
        Fighter pig = spawn(EntityType.PIG);
        hit(cow, "player_attack", alex, 1);
        hit(cow, "mob_attack", pig, 1);
        assertEquals(List.of("false"), told());
    }

    @Test
    void aMobWithGreatHealthLosesItThoughNoRuleWantsHits() throws Exception {
        start("mobs.ox = { kind = 'cow', replaces = ['cow'], health = 10240 }");
        Fighter ox = spawn(EntityType.COW);
        hit(ox, "player_attack", alex, 100);
        assertEquals(1014, ox.getHealth(), 0.01);
    }

    @Test
    void aRuleGetsHitsFromTheMomentThatItIsLoaded() throws Exception {
        start("rules.calm = { on = 'heal', do = { amount = 'amount' } }");
        Fighter cow = spawn(EntityType.COW);
        Files.writeString(
                folder.resolve("maps/arena/mobs/more.toml"),
                "rules.r = { on = 'hurt', for = '#safe', do = { cancel = true } }");
        cow.setTag(MinestomGame.TAGS, List.of("safe"));
        tussle.host().operate("reload", alex);
        // No tick passes. Any event that is wanted may bring the new rules in.
        long deadline = System.nanoTime() + 60_000_000_000L;
        while (!Bench.costs(tussle).contains("hurt") && System.nanoTime() < deadline) {
            tussle.heal(cow, 100, "custom");
            hit(cow, "player_attack", alex, 1);
            Thread.sleep(5);
        }
        cow.heal();
        float full = cow.getHealth();
        hit(cow, "player_attack", alex, 1);
        assertEquals(full, cow.getHealth());
    }
}
