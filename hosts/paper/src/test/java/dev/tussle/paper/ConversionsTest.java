package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.destroystokyo.paper.event.entity.EntityZapEvent;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.bukkit.Material;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.Drowned;
import org.bukkit.entity.Husk;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Pig;
import org.bukkit.entity.PigZombie;
import org.bukkit.entity.Slime;
import org.bukkit.entity.Villager;
import org.bukkit.entity.Witch;
import org.bukkit.entity.Zombie;
import org.bukkit.entity.ZombieVillager;
import org.bukkit.event.EventPriority;
import org.bukkit.event.entity.CreatureSpawnEvent.SpawnReason;
import org.bukkit.event.entity.EntityTransformEvent;
import org.bukkit.event.entity.EntityTransformEvent.TransformReason;
import org.bukkit.inventory.ItemStack;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mobs that get a new body, by each of Paper's paths. */
class ConversionsTest extends MockServer {
    private static final String BOSSES = """
            [mobs.boss]
            health = 200
            rules.alive = { on = "damaged", do = [{ message = "${self.health} left", to = "players", within = 40 }] }
            [mobs.zombie_boss]
            extends = "boss"
            kind = "zombie"
            [mobs.pig_boss]
            extends = "boss"
            kind = "pig"
            [mobs.slime_boss]
            extends = "boss"
            kind = "slime"
            [mobs.villager_boss]
            extends = "boss"
            kind = "villager"
            """;

    @ParameterizedTest
    @CsvSource({"DROWNED, drowned", "FROZEN, frozen", "CURED, cured", "LIGHTNING, lightning", "SHEARED, converted"})
    void theRulesHearOfEachBodyOnce(TransformReason reason, String word) throws IOException {
        startProbe();
        Husk husk = spawn(Husk.class);
        seen();
        MockGame.convert(husk, Zombie.class, reason);
        assertEquals(
                List.of(
                        "spawn a health=20 reason=" + word,
                        "convert a kind=minecraft:zombie from=minecraft:husk from_health=20 health=20 reason=" + word,
                        "remove old health=20 reason=converted"),
                seen("spawn", "convert", "remove"));
    }

    @Test
    void aDrownedBossGoesOn() throws IOException {
        startMobs(BOSSES);
        Zombie boss = summon("zombie_boss", Zombie.class);
        assertEquals(List.of("150 left"), strike(boss));
        Drowned drowned = MockGame.convert(boss, Drowned.class, TransformReason.DROWNED);
        tick(1);
        assertEquals(List.of("100 left"), strike(drowned));
    }

    @Test
    void soDoesAPigThatLightningStrikes() throws IOException {
        startMobs(BOSSES);
        Pig boss = summon("pig_boss", Pig.class);
        strike(boss);
        PigZombie piglin = MockGame.convert(
                boss, PigZombie.class, body -> new EntityZapEvent(boss, null, body), SpawnReason.LIGHTNING);
        tick(1);
        assertEquals(List.of("100 left"), strike(piglin));
    }

    @Test
    void lightningOnAnotherMobHasTwoEventsButConvertsItOnce() throws IOException {
        startProbe();
        Husk struck = spawn(Husk.class);
        MockGame.convert(
                struck,
                Witch.class,
                body -> {
                    new EntityZapEvent(struck, null, body).callEvent();
                    return new EntityTransformEvent(struck, List.of(body), TransformReason.LIGHTNING);
                },
                SpawnReason.LIGHTNING);
        assertEquals(1, seen("convert").size());
    }

    @Test
    void aSlimesPiecesAreNotBosses() throws IOException {
        startMobs(BOSSES);
        Slime boss = summon("slime_boss", Slime.class);
        boss.setHealth(0);
        tick(20);
        List<Slime> pieces = MockGame.split(boss);
        tick(1);
        pieces.forEach(this::assertPlain);
    }

    /** Paper lets the villager die and drop its loot first. */
    @Test
    void aBossThatAZombieHasKilledDoesNotComeBack() throws IOException {
        startMobs(BOSSES);
        Villager boss = summon("villager_boss", Villager.class);
        boss.setHealth(0);
        ZombieVillager risen = MockGame.convert(boss, ZombieVillager.class, TransformReason.INFECTION);
        tick(1);
        assertPlain(risen);
    }

    @Test
    void aRuleThatRefusesTheNewBodyLeavesTheOldOneWhole() throws IOException {
        startProbe();
        Husk husk = spawn(Husk.class);
        husk.getEquipment().setHelmet(ItemStack.of(Material.GOLDEN_HELMET));
        tell("on spawn cancel");
        assertNull(MockGame.convert(husk, Zombie.class, TransformReason.DROWNED));
        assertEquals(ItemStack.of(Material.GOLDEN_HELMET), husk.getEquipment().getHelmet());
    }

    @ParameterizedTest
    @ValueSource(strings = {"NORMAL", "HIGHEST"})
    void aBossGoesOnIfAnotherPluginCancelsItsConversion(EventPriority priority) throws IOException {
        startMobs(BOSSES);
        listen(EntityTransformEvent.class, priority, event -> event.setCancelled(true));
        Zombie boss = summon("zombie_boss", Zombie.class);
        strike(boss);
        assertNull(MockGame.convert(boss, Drowned.class, TransformReason.DROWNED));
        tick(1);
        assertEquals(List.of("100 left"), strike(boss));
    }

    private void assertPlain(Mob mob) {
        assertEquals(
                List.of(true, Set.of(), false), List.of(mob.isValid(), mob.getScoreboardTags(), maxHealth(mob) == 200));
    }

    /** Takes 50 health, and gives what the boss says. */
    private List<String> strike(Mob mob) {
        hit(mob, 100, source(DamageType.PLAYER_ATTACK, alex, alex));
        tick(1);
        return messages();
    }
}
