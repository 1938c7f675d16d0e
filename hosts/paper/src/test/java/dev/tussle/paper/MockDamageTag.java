package dev.tussle.paper;

import static org.bukkit.damage.DamageType.ARROW;
import static org.bukkit.damage.DamageType.EXPLOSION;
import static org.bukkit.damage.DamageType.FALL;
import static org.bukkit.damage.DamageType.GENERIC;
import static org.bukkit.damage.DamageType.GENERIC_KILL;
import static org.bukkit.damage.DamageType.IN_FIRE;
import static org.bukkit.damage.DamageType.LAVA;
import static org.bukkit.damage.DamageType.MAGIC;
import static org.bukkit.damage.DamageType.MOB_PROJECTILE;
import static org.bukkit.damage.DamageType.ON_FIRE;
import static org.bukkit.damage.DamageType.OUT_OF_WORLD;
import static org.bukkit.damage.DamageType.PLAYER_ATTACK;
import static org.bukkit.damage.DamageType.PLAYER_EXPLOSION;
import static org.bukkit.damage.DamageType.SONIC_BOOM;
import static org.bukkit.damage.DamageType.TRIDENT;

import java.util.List;
import java.util.Set;
import org.bukkit.NamespacedKey;
import org.bukkit.Tag;
import org.bukkit.damage.DamageType;

/** A tag of damage types. The MockBukkit for 1.21.4 has none, so these are the few that the tests need. */
record MockDamageTag(String name, Set<DamageType> members) implements Tag<DamageType> {
    static List<Tag<DamageType>> all() {
        return List.of(
                new MockDamageTag(
                        "bypasses_armor",
                        Set.of(FALL, GENERIC, GENERIC_KILL, MAGIC, ON_FIRE, OUT_OF_WORLD, SONIC_BOOM)),
                new MockDamageTag("bypasses_invulnerability", Set.of(GENERIC_KILL, OUT_OF_WORLD)),
                new MockDamageTag("bypasses_shield", Set.of(FALL, GENERIC, GENERIC_KILL, MAGIC, OUT_OF_WORLD)),
                new MockDamageTag("is_explosion", Set.of(EXPLOSION, PLAYER_EXPLOSION)),
                new MockDamageTag("is_fall", Set.of(FALL)),
                new MockDamageTag("is_fire", Set.of(IN_FIRE, LAVA, ON_FIRE)),
                new MockDamageTag("is_player_attack", Set.of(PLAYER_ATTACK)),
                new MockDamageTag("is_projectile", Set.of(ARROW, MOB_PROJECTILE, TRIDENT)));
    }

    @Override
    public NamespacedKey getKey() {
        return NamespacedKey.minecraft(name);
    }

    @Override
    public boolean isTagged(DamageType type) {
        return members.contains(type);
    }

    @Override
    public Set<DamageType> getValues() {
        return members;
    }
}
