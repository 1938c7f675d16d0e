package dev.tussle.paper;

import java.util.Set;
import org.bukkit.Bukkit;
import org.bukkit.NamespacedKey;
import org.bukkit.Tag;
import org.bukkit.entity.Enemy;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;

/** How each kind of mob thinks and moves, which Paper's API does not tell. The names let older servers lack some. */
final class MobKinds {
    private static final Set<String> WITH_BRAINS = Set.of(
            "allay",
            "armadillo",
            "axolotl",
            "breeze",
            "camel",
            "camel_husk",
            "copper_golem",
            "creaking",
            "frog",
            "goat",
            "happy_ghast",
            "hoglin",
            "nautilus",
            "piglin",
            "piglin_brute",
            "sniffer",
            "tadpole",
            "villager",
            "warden",
            "zoglin",
            "zombie_nautilus");

    private static final Set<String> WITH_OWN_FLIGHT = Set.of("bat", "ender_dragon");

    private static final Set<String> WITHOUT_PATHS =
            Set.of("ghast", "glow_squid", "magma_cube", "phantom", "shulker", "slime", "squid", "sulfur_cube", "vex");

    // Newer servers are asked for these two.
    private static final Set<String> SUNBURNT =
            Set.of("bogged", "drowned", "phantom", "skeleton", "stray", "zombie", "zombie_villager");
    private static final Set<String> PEACEFUL_ENEMIES = Set.of("ender_dragon", "hoglin", "piglin", "shulker");

    private MobKinds() {}

    /** Such a mob acts on its memories. It ignores goals, and any target that a plugin sets. */
    static boolean hasBrain(Entity mob) {
        return WITH_BRAINS.contains(name(mob));
    }

    static boolean obeysGoals(Entity mob) {
        return !hasBrain(mob) && !WITH_OWN_FLIGHT.contains(name(mob));
    }

    /** The others are moved by goals of their own, in ways that the API does not offer. */
    static boolean followsPaths(Entity mob) {
        return !WITHOUT_PATHS.contains(name(mob));
    }

    static boolean burnsInSun(Entity mob) {
        Tag<EntityType> kinds =
                Bukkit.getTag(Tag.REGISTRY_ENTITY_TYPES, NamespacedKey.minecraft("burn_in_daylight"), EntityType.class);
        return kinds == null ? SUNBURNT.contains(name(mob)) : kinds.isTagged(mob.getType());
    }

    /** Whether the game removes it on Peaceful. */
    static boolean isUnpeaceful(Entity mob) {
        return mob instanceof Enemy && !PEACEFUL_ENEMIES.contains(name(mob));
    }

    static String name(Entity mob) {
        return mob.getType().getKey().getKey();
    }
}
