package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.bukkit.Material;
import org.bukkit.block.Block;
import org.bukkit.block.BlockFace;
import org.bukkit.entity.AbstractArrow;
import org.bukkit.entity.ArmorStand;
import org.bukkit.entity.Arrow;
import org.bukkit.entity.Cow;
import org.bukkit.entity.Entity;
import org.bukkit.entity.FishHook;
import org.bukkit.event.Event;
import org.bukkit.event.block.Action;
import org.bukkit.event.player.PlayerInteractAtEntityEvent;
import org.bukkit.event.player.PlayerInteractEntityEvent;
import org.bukkit.event.player.PlayerInteractEvent;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.inventory.ItemStack;
import org.bukkit.util.Vector;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One click or shot is several events in Paper, and one for the rules. */
class ClicksAndShotsTest extends MockServer {
    @BeforeEach
    void startWithTheProbe() throws IOException {
        startProbe();
        alex.getInventory().setItemInMainHand(ItemStack.of(Material.STICK));
    }

    @Test
    void aClickOnAMobOrAStandIsReportedOnce() {
        tell("label stand");
        for (Entity clicked : List.of(spawn(ArmorStand.class), spawn(Cow.class))) {
            for (EquipmentSlot hand : List.of(EquipmentSlot.HAND, EquipmentSlot.OFF_HAND)) {
                var first = new PlayerInteractAtEntityEvent(alex, clicked, new Vector(), hand);
                first.callEvent();
                // The versions in which it has listeners of its own go on to a second event.
                if (!first.getHandlers().equals(PlayerInteractEntityEvent.getHandlerList())) {
                    new PlayerInteractEntityEvent(alex, clicked, hand).callEvent();
                }
            }
            assertEquals(1, seen("interact").size());
        }
    }

    @Test
    void aUseIsReportedOnceAndALeftClickIsNone() {
        assertTrue(use(Action.LEFT_CLICK_AIR, EquipmentSlot.HAND));
        assertEquals(List.of(), seen("use"));
        assertTrue(use(Action.RIGHT_CLICK_BLOCK, EquipmentSlot.HAND));
        assertTrue(use(Action.RIGHT_CLICK_AIR, EquipmentSlot.HAND));
        assertTrue(use(Action.RIGHT_CLICK_AIR, EquipmentSlot.OFF_HAND));
        assertEquals(1, seen("use").size());
    }

    @Test
    void aCancelledClickIsCancelledForTheOffHandAndTheItemToo() {
        Cow cow = spawn(Cow.class);
        tell("on interact cancel");
        assertFalse(new PlayerInteractEntityEvent(alex, cow, EquipmentSlot.HAND).callEvent());
        assertFalse(use(Action.RIGHT_CLICK_AIR, EquipmentSlot.HAND));
        assertFalse(new PlayerInteractEntityEvent(alex, cow, EquipmentSlot.OFF_HAND).callEvent());
        tick(1);
        assertTrue(use(Action.RIGHT_CLICK_AIR, EquipmentSlot.OFF_HAND));
    }

    @Test
    void aShotHasItsBowAndACancelledOneGivesTheArrowBack() {
        tell("on shoot cancel");
        Arrow arrow = world.spawn(alex.getEyeLocation(), Arrow.class, it -> {
            it.setShooter(alex);
            it.setWeapon(ItemStack.of(Material.BOW));
            it.setPickupStatus(AbstractArrow.PickupStatus.ALLOWED);
        });
        assertFalse(arrow.isValid());
        assertEquals(List.of("shoot player source=minecraft:arrow weapon=minecraft:bow health=20"), seen("shoot"));
        assertTrue(alex.getInventory().contains(Material.ARROW, 1));
    }

    @Test
    void aRodsHookAndALaunchAreNoShots() {
        world.spawn(alex.getEyeLocation(), FishHook.class, it -> it.setShooter(alex));
        tell("launch arrow 3,64,4 1,0,0 player");
        assertEquals(List.of(), seen("shoot"));
    }

    /** Returns whether the item may be used. */
    private boolean use(Action action, EquipmentSlot hand) {
        Block block = action == Action.RIGHT_CLICK_BLOCK ? world.getBlockAt(8, 63, 8) : null;
        var click = new PlayerInteractEvent(alex, action, ItemStack.of(Material.STICK), block, BlockFace.UP, hand);
        click.callEvent();
        return click.useItemInHand() != Event.Result.DENY;
    }
}
