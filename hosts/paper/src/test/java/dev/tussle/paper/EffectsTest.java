package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import net.kyori.adventure.bossbar.BossBar;
import net.kyori.adventure.sound.Sound;
import org.bukkit.GameRule;
import org.bukkit.Location;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.Particle;
import org.bukkit.Registry;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeModifier;
import org.bukkit.attribute.AttributeModifier.Operation;
import org.bukkit.entity.Arrow;
import org.bukkit.entity.Cow;
import org.bukkit.entity.Dolphin;
import org.bukkit.entity.Husk;
import org.bukkit.event.entity.FoodLevelChangeEvent;
import org.bukkit.event.world.WorldLoadEvent;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.inventory.ItemStack;
import org.bukkit.potion.PotionEffect;
import org.bukkit.potion.PotionEffectType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mockbukkit.mockbukkit.simulate.entity.PlayerSimulation;

/** The effects that MockBukkit can show. */
class EffectsTest extends MockServer {
    @BeforeEach
    void startWithTheProbe() throws IOException {
        startProbe();
    }

    @Test
    void aMobIsChanged() {
        Cow mob = world.spawn(new Location(world, 2, 64, 7), Cow.class);
        tell(
                "set_attribute a no_such_attribute 1",
                "set_attribute a max_health 50",
                // This stops half of a hit of 8.
                "set_attribute a armor 16.5",
                "set_health a 99",
                "damage a 8 base minecraft:player_attack player",
                "damage a 8 final player_attack player",
                "set_property a no_ai 1",
                "set_property a team red",
                "set_name a Bob",
                "add_tag a x",
                "add_tag a y",
                "remove_tag a x",
                "status a minecraft:slowness 3 600",
                "ignite a 600",
                "knockback a 0,400,0",
                "set_target a player",
                "equip a head minecraft:golden_helmet unbreaking 1",
                "teleport a 3,64,4");
        assertEquals(50 - 4 - 8, mob.getHealth());

        tell(
                mob,
                "look max_health name tags position head",
                "look armor no_ai on_fire team status/minecraft:slowness velocity_y");
        assertEquals(
                List.of(
                        "look max_health=50 name=Bob tags=y position=3,64,4 head=minecraft:golden_helmet",
                        "look armor=16.5 no_ai=1 on_fire=1 team=red status/minecraft:slowness=3 velocity_y=10"),
                seen("look"));
        assertEquals(alex, mob.getTarget());

        tell("remove a");
        assertFalse(mob.isValid());
    }

    @Test
    void thingsAreMadeInTheWorld() {
        tell(
                "summon dolphin 3,64,4 - player",
                "summon dolphin 1000000,64,0 - player",
                "launch arrow 3,64,4 1,0,0 player",
                "drop_item 3,64,4 minecraft:stick 1",
                "give_item player minecraft:apple 3",
                "boss_bar a all Bob 0.5");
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
    void itemsAreTakenFromTheHandFirstAndFromTheOffHandLast() {
        var inventory = alex.getInventory();
        inventory.setItem(0, new ItemStack(Material.BONE, 4));
        inventory.setItem(3, new ItemStack(Material.BONE, 2));
        inventory.setItemInOffHand(new ItemStack(Material.BONE, 3));
        inventory.setHeldItemSlot(3);
        tell("take_item player #probe.key 9", "take_item player bone 3");
        assertTrue(inventory.getItemInMainHand().isEmpty());
        assertEquals(3, inventory.getItem(0).getAmount());
        tell("take_item player minecraft:bone 5");
        assertEquals(1, inventory.getItemInOffHand().getAmount());
    }

    @Test
    void roomForAbsorptionLastsNoLongerThanItIsNeeded() {
        var limit = alex.getAttribute(Attribute.MAX_ABSORPTION);
        Supplier<List<Double>> room = () ->
                limit.getModifiers().stream().map(AttributeModifier::getAmount).toList();
        tell("set_property player absorption 9", "set_property player absorption 6");
        assertEquals(6, alex.getAbsorptionAmount());
        assertEquals(List.of(6.0), room.get());

        alex.setAbsorptionAmount(1);
        alex.addPotionEffect(new PotionEffect(PotionEffectType.ABSORPTION, 100, 0));
        assertEquals(List.of(1.0), room.get());

        tell("set_property player absorption 0");
        assertEquals(List.of(), room.get());
        assertEquals(0, limit.getBaseValue());
    }

    @Test
    void aRaisedShieldIsLowered() {
        alex.getInventory().setItemInOffHand(new ItemStack(Material.SHIELD));
        alex.startUsingItem(EquipmentSlot.OFF_HAND);
        tell("set_property player shield_ticks 0");
        assertTrue(alex.isBlocking());
        tell("set_property player shield_ticks 40");
        assertFalse(alex.isBlocking());
    }

    @Test
    @SuppressWarnings("removal") // Only the old constant is in every version.
    void aGameRuleIsPutBackAsItWas() {
        tell("game_rule keep_inventory true", "game_rule keep_inventory true");
        assertTrue(world.getGameRuleValue(GameRule.KEEP_INVENTORY));
        tell("game_rule keep_inventory");
        assertFalse(world.getGameRuleValue(GameRule.KEEP_INVENTORY));
    }

    @Test
    void hungerCanBeTurnedOff() {
        tell("set_property player no_hunger 1");
        assertFalse(new FoodLevelChangeEvent(alex, 1, null).callEvent());
        tell("set_property player no_hunger 0");
        assertTrue(new FoodLevelChangeEvent(alex, 1, null).callEvent());
    }

    @Test
    void hungerReturnsWhenThePlayerLeavesTheMap() {
        tell("set_property player no_hunger 1");
        Mocks.World hub = new Mocks.World("hub");
        server.addWorld(hub);
        new WorldLoadEvent(hub).callEvent();
        alex.teleport(new Location(hub, 1, 64, 1));
        tick(1);
        assertTrue(new FoodLevelChangeEvent(alex, 1, null).callEvent());
    }

    @Test
    void aGridIsLockedAndAContainerIsNot() {
        tell("item_grid minecraft:apple");
        assertEquals(
                new ItemStack(Material.APPLE),
                alex.getOpenInventory().getTopInventory().getItem(3));
        assertTrue(new PlayerSimulation(alex).simulateInventoryClick(3).isCancelled());

        tell("open_container 2");
        assertEquals(18, alex.getOpenInventory().getTopInventory().getSize());
        assertFalse(new PlayerSimulation(alex).simulateInventoryClick(3).isCancelled());
    }

    @Test
    void aBabyStaysOneAndAPersistentMobDoesNotDespawn() {
        Cow calf = spawn(Cow.class);
        Husk husk = spawn(Husk.class);
        tell("set_property a baby 1", "set_property b baby 1", "set_property b persistent 1");
        assertEquals(
                List.of(false, true, true), List.of(calf.isAdult(), calf.getAgeLock(), calf.getRemoveWhenFarAway()));
        assertEquals(List.of(false, false), List.of(husk.isAdult(), husk.getRemoveWhenFarAway()));
        tell("set_property a baby 0", "set_property b persistent 0");
        assertEquals(
                List.of(true, false, true), List.of(calf.isAdult(), calf.getAgeLock(), husk.getRemoveWhenFarAway()));
    }

    @Test
    void whatAKindCannotTakeIsLoggedOnce() {
        spawn(Cow.class);
        String[] orders = {
            "set_property player baby 1",
            "set_property a no_hunger 1",
            "set_property player no_ai 0",
            "equip a body minecraft:wolf_armor unbreaking 1"
        };
        assertEquals(
                List.of(
                        "map: `minecraft:player` cannot take the property `baby`: it stays as it is",
                        "map: `minecraft:cow` cannot take the property `no_hunger`: it stays as it is",
                        "map: `minecraft:cow` cannot take an item in the slot `body`: it stays as it is"),
                warnings(() -> {
                    tell(orders);
                    tell(orders);
                }));
    }

    @Test
    void anAttributeLosesTheGamesRandomBonusButNoOther() {
        Husk leader = spawn(Husk.class);
        var maximum = leader.getAttribute(Attribute.MAX_HEALTH);
        var ours = new AttributeModifier(new NamespacedKey("guilds", "bonus"), 5, Operation.ADD_NUMBER);
        maximum.addModifier(ours);
        maximum.addModifier(
                new AttributeModifier(NamespacedKey.minecraft("leader_zombie_bonus"), 3, Operation.MULTIPLY_SCALAR_1));
        tell("set_attribute a max_health 200");
        assertEquals(List.of(ours), List.copyOf(maximum.getModifiers()));
    }

    @Test
    void aSoundHasItsCategoryAndAStatusMayHaveNoIcon() {
        tell("sound block.anvil.land 8,64,8 category=voice", "status player speed 1 99 no_icon=1");
        assertEquals(Sound.Source.VOICE, alex.lastSound.source());
        assertFalse(alex.getPotionEffect(PotionEffectType.SPEED).hasIcon());
        tell("sound block.anvil.land 8,64,8", "status player speed 1 99");
        assertEquals(Sound.Source.HOSTILE, alex.lastSound.source());
        assertTrue(alex.getPotionEffect(PotionEffectType.SPEED).hasIcon());
    }

    @Test
    void aBossBarsFlagsChange() {
        tell("boss_bar a all King 1 fog=1 music=1");
        BossBar bar = alex.getBossBars().iterator().next();
        assertEquals(Set.of(BossBar.Flag.CREATE_WORLD_FOG, BossBar.Flag.PLAY_BOSS_MUSIC), bar.flags());
        tell("boss_bar a all King 1 dark=1");
        assertEquals(Set.of(BossBar.Flag.DARKEN_SCREEN), bar.flags());
    }

    @Test
    void dustFadesToItsSecondColourOrElseItsFirst() {
        tell(
                "particle dust_color_transition 8,64,8 1 color=255 fade=65280",
                "particle dust_color_transition 8,64,8 1 color=255");
        assertEquals(
                List.of(65280, 255),
                world.particles.stream()
                        .map(it -> ((Particle.DustTransition) it.data())
                                .getToColor()
                                .asRGB())
                        .toList());
    }

    @Test
    void particlesReachAsFarAsTheirRange() {
        tell("particle flame 14,64,8 1 range=5", "particle flame 14,64,8 2 range=7", "particle flame 8,64,8 3");
        tell("particle flame 8,104,8 4 range=39", "particle flame 8,104,8 5 range=41");
        assertEquals(
                List.of("2 false", "3 false", "5 true"),
                world.particles.stream()
                        .map(it -> it.count() + " " + it.isForced())
                        .toList());
    }

    @Test
    void everyParticleIsShown() {
        List<String> shown = new ArrayList<>();
        alex.client = (sort, what) -> shown.add(sort);
        Registry.PARTICLE_TYPE.forEach(particle -> tell("particle " + Convert.id(particle) + " 8,64,8 1"));
        assertEquals(Particle.values().length, Collections.frequency(shown, "particles"));
    }
}
