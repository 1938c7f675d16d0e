package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.togar2.pvp.events.PotionVisibilityEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.event.EventDispatcher;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.player.PlayerUseItemEvent;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.item.component.EnchantmentList;
import net.minestom.server.item.enchant.Enchantment;
import net.minestom.server.listener.BlockPlacementListener;
import net.minestom.server.network.packet.client.play.ClientPlayerBlockPlacementPacket;
import net.minestom.server.registry.RegistryKey;
import org.junit.jupiter.api.Test;

/** Stuns, flags, clicks and shots under MinestomPvP, whose node is on the instance. */
class PvpMobsIT extends PvpWorld {
    @Test
    void aHitCanSpareTheKnockback() throws Exception {
        Probe probe = startWithPvp();
        EntityCreature cow = probe.spawn("cow", EntityType.COW, 10, 8);
        probe.tell("damage cow 1 base player_attack player no_knockback=1");
        pass(10);
        assertEquals(10, cow.getPosition().x());
        probe.tell("damage cow 1 base player_attack player");
        pass(10);
        assertTrue(cow.getPosition().x() > 11);
        assertEquals(8, cow.getHealth());
    }

    @Test
    void anEnchantmentThatTheLibraryLacksDoesNothing() throws Exception {
        EntityCreature cow = startWithPvp().spawn("cow", EntityType.COW, 10, 8);
        var all = new HashMap<RegistryKey<Enchantment>, Integer>();
        MinecraftServer.getEnchantmentRegistry().keys().forEach(key -> all.put(key, 1));
        cow.setHelmet(ItemStack.of(Material.STICK).with(DataComponents.ENCHANTMENTS, new EnchantmentList(all)));
        hit(cow, "cactus", null, 5);
        assertEquals(10 - 5 * 0.96, cow.getHealth(), 0.001, "only Protection counts");
    }

    @Test
    void aMobThatLooksLikeABlockGetsNoSwirls() throws Exception {
        Probe probe = startWithPvp();
        EntityCreature cow = probe.spawn("cow", EntityType.COW, 10, 8);
        probe.tell("disguise cow minecraft:falling_block");
        var swirls = new PotionVisibilityEvent(cow, false, List.of(), true);
        EventDispatcher.call(swirls);
        assertTrue(swirls.isCancelled());
        assertTrue(cow.isInvisible());
    }

    @Test
    void lightningIsNoMobAndGoesAway() throws Exception {
        startWithPvp().tell("summon minecraft:lightning_bolt 12,64,8 - -");
        pass(1);
        assertEquals(1, count(EntityType.LIGHTNING_BOLT));
        passUntil(() -> count(EntityType.LIGHTNING_BOLT) == 0);
    }

    @Test
    void immunityTicksAndInvisibilityHold() throws Exception {
        Probe probe = startWithPvp();
        EntityCreature cow = probe.spawn("cow", EntityType.COW, 10, 8);
        probe.tell("set_property cow immunity_ticks 2", "set_property cow invisible 1", "status cow slowness 1 600");
        for (int tick = 0; tick < 6; tick++) {
            hit(cow, "cactus", null, 1);
            pass(1);
        }
        assertEquals(7, cow.getHealth());
        assertTrue(cow.isInvisible());
    }

    @Test
    void aStunnedPlayerNeitherStrikesNorThrowsAndLosesNothing() throws Exception {
        Probe probe = startWithPvp();
        EntityCreature cow = probe.spawn("cow", EntityType.COW, 10, 8);
        alex.setItemInMainHand(ItemStack.of(Material.SNOWBALL, 2));
        probe.tell("stun player 600");
        EventDispatcher.call(new EntityAttackEvent(alex, cow));
        useItem();
        pass(1);
        assertEquals(0, count(EntityType.SNOWBALL));
        pass(1);
        assertEquals(10, cow.getHealth());
        assertEquals(2, snowballsHeld());

        probe.tell("stun player 0");
        EventDispatcher.call(new EntityAttackEvent(alex, cow));
        useItem();
        assertEquals(1, count(EntityType.SNOWBALL));
        assertTrue(cow.getHealth() < 10);
    }

    @Test
    void aClickOnABlockIsOneUseAndCancellingItStopsTheThrow() throws Exception {
        Probe probe = startWithPvp();
        alex.setItemInMainHand(ItemStack.of(Material.SNOWBALL, 2));
        probe.tell("on use cancel");
        List<String> seen = new ArrayList<>();
        world.eventNode()
                .addListener(
                        TussleCustomEvent.class, event -> seen.add(event.data().getAsString()));
        var click = new ClientPlayerBlockPlacementPacket(
                PlayerHand.MAIN, new BlockVec(9, 63, 8), BlockFace.TOP, 0, 0, 0, false, false, 1);
        BlockPlacementListener.listener(click, alex);
        useItem();
        pass(1);
        assertEquals(List.of("use player item=minecraft:snowball health=20"), seen);
        assertEquals(0, count(EntityType.SNOWBALL));
        assertEquals(2, snowballsHeld());
    }

    @Test
    void aMobWearsWhatItPicksUpAndDropsItWhenItDies() throws Exception {
        Probe probe = startWithPvp();
        EntityCreature husk = probe.spawn("husk", EntityType.HUSK, 20, 8);
        probe.tell("set_property husk picks_up_items 1");
        for (int made = 0; made < 2; made++) {
            new ItemEntity(ItemStack.of(Material.IRON_HELMET)).setInstance(world, new Vec(20, 64, 8));
        }
        passUntil(() -> husk.getHelmet().material().equals(Material.IRON_HELMET));
        pass(20);
        assertEquals(1, count(EntityType.ITEM));
        husk.kill();
        assertEquals(2, count(EntityType.ITEM));
    }

    private Probe startWithPvp() throws Exception {
        world.eventNode().addChild(pvp);
        return new Probe(this);
    }

    private void useItem() {
        EventDispatcher.call(new PlayerUseItemEvent(alex, PlayerHand.MAIN, alex.getItemInMainHand(), 0));
    }

    private long count(EntityType kind) {
        return world.getEntities().stream()
                .filter(entity -> entity.getEntityType().equals(kind))
                .count();
    }

    private int snowballsHeld() {
        return Arrays.stream(alex.getInventory().getItemStacks())
                .filter(stack -> stack.material().equals(Material.SNOWBALL))
                .mapToInt(ItemStack::amount)
                .sum();
    }
}
