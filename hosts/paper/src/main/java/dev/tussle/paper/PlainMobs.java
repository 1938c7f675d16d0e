package dev.tussle.paper;

import java.util.List;
import java.util.Set;
import org.bukkit.Material;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.entity.EntityType;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Slime;
import org.bukkit.entity.WitherSkeleton;
import org.bukkit.inventory.ItemStack;
import org.jspecify.annotations.Nullable;

/**
 * Mobs with nothing left to chance. The step in which the game rolls for babies, jockeys and armour also hands out
 * weapons, so a mob that is spared it must get those here.
 */
final class PlainMobs {
    /** The bonuses that the game rolls as a mob spawns. A zombie's can make its health five times as much. */
    private static final Set<String> RANDOM_BONUSES = Set.of(
            "minecraft:random_spawn_bonus", "minecraft:zombie_random_spawn_bonus", "minecraft:leader_zombie_bonus");

    private static final int LARGE_SLIME = 4;
    private static final double WITHER_SKELETON_DAMAGE = 4;

    private PlainMobs() {}

    /** Without that step a warden digs itself in at once, and the step rolls none of those things for it. */
    static boolean needsGamesSetUp(EntityType kind) {
        return kind == EntityType.WARDEN;
    }

    static void setUp(Mob mob) {
        Material weapon = weapon(MobKinds.name(mob));
        if (weapon != null) {
            mob.getEquipment().setItemInMainHand(ItemStack.of(weapon));
        }
        // Paper 26.2 rewrites an older plugin's Slime to mean any cube, and so the sulfur cube too.
        if (mob instanceof Slime slime && !MobKinds.name(mob).equals("sulfur_cube")) {
            slime.setSize(LARGE_SLIME);
        }
        if (mob instanceof WitherSkeleton) {
            mob.getAttribute(Attribute.ATTACK_DAMAGE).setBaseValue(WITHER_SKELETON_DAMAGE);
        }
    }

    static void removeRandomBonuses(AttributeInstance attribute) {
        for (var modifier : List.copyOf(attribute.getModifiers())) {
            if (RANDOM_BONUSES.contains(Convert.id(modifier))) {
                attribute.removeModifier(modifier);
            }
        }
    }

    private static @Nullable Material weapon(String kind) {
        return switch (kind) {
            case "skeleton", "stray", "bogged", "parched", "illusioner" -> Material.BOW;
            case "pillager" -> Material.CROSSBOW;
            case "wither_skeleton" -> Material.STONE_SWORD;
            case "vindicator" -> Material.IRON_AXE;
            case "vex" -> Material.IRON_SWORD;
            case "piglin", "zombified_piglin" -> Material.GOLDEN_SWORD;
            case "piglin_brute" -> Material.GOLDEN_AXE;
            default -> null;
        };
    }
}
