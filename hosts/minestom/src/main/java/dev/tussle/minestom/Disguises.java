package dev.tussle.minestom;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.kyori.adventure.text.Component;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.metadata.EntityMeta;
import net.minestom.server.entity.metadata.animal.tameable.TameableAnimalMeta;
import net.minestom.server.entity.metadata.avatar.MannequinMeta;
import net.minestom.server.network.player.ResolvableProfile;
import net.minestom.server.tag.Tag;
import org.jspecify.annotations.Nullable;

/** Disguises a mob by switching its entity type. Minestom then clears its metadata, so this carries over what rules know. */
final class Disguises {
    private static final Tag<Disguise> WORN = Tag.Transient("tussle:disguise");

    /** A client is cut off by a longer one. */
    private static final int MAX_PLAYER_NAME = 16;

    /** Until a mob is disguised, hits are spared the reading of a tag. */
    private static volatile boolean areInUse;

    private Disguises() {}

    static EntityType realType(Entity entity) {
        Disguise worn = worn(entity);
        return worn == null ? entity.getEntityType() : worn.realType;
    }

    /** Of a disguised mob, it is as it was before, and must only be read. */
    static EntityMeta realMeta(Entity entity) {
        Disguise worn = worn(entity);
        return worn == null ? entity.getEntityMeta() : worn.realMeta;
    }

    /** A disguised mob's flags by name, for those that the kind which it shows does not have. */
    static Map<String, Double> keptFlags(Entity entity) {
        Disguise worn = worn(entity);
        return worn == null ? Map.of() : worn.flags;
    }

    /** With no kind, it takes the disguise off. A player is shown as a mannequin, whose skin each client looks up. */
    static void wear(LivingEntity mob, @Nullable EntityType kind, @Nullable String skin) {
        if (skin != null && (skin.length() > MAX_PLAYER_NAME || !skin.matches("\\w+"))) {
            throw new IllegalArgumentException("`" + skin + "` is no player's name");
        }
        EntityType real = realType(mob);
        EntityMeta realMeta = realMeta(mob);
        EntityType shown = kind == null ? real : kind.equals(EntityType.PLAYER) ? EntityType.MANNEQUIN : kind;
        Map<String, Double> flags = new HashMap<>(Flags.values(mob));
        if (!shown.equals(mob.getEntityType())) {
            areInUse = true;
            mob.setTag(WORN, kind == null ? null : new Disguise(real, realMeta, shown, skin, flags));
            switchTo(mob, shown);
            Flags.restore(mob, Map.copyOf(flags));
            if (realMeta instanceof TameableAnimalMeta was && mob.getEntityMeta() instanceof TameableAnimalMeta pet) {
                pet.setTamed(was.isTamed());
                pet.setOwner(was.getOwner());
            }
        }
        if (mob.getEntityMeta() instanceof MannequinMeta figure && kind != null) {
            figure.setDescription(null);
            figure.setProfile(new ResolvableProfile(new ResolvableProfile.Partial(skin, null, List.of())));
        }
    }

    static void copy(Entity from, LivingEntity to) {
        Disguise worn = worn(from);
        if (worn != null) {
            wear(to, worn.shown, worn.skin);
        }
    }

    private static void switchTo(LivingEntity mob, EntityType shown) {
        // An attribute takes its default from the entity type when it is first read.
        for (EntityType type : List.of(mob.getEntityType(), shown)) {
            type.registry().defaultAttributes().keySet().forEach(mob::getAttribute);
        }
        float health = mob.getHealth();
        boolean isOnFire = mob.isOnFire();
        Component name = mob.get(DataComponents.CUSTOM_NAME);
        mob.switchEntityType(shown);
        mob.setHealth(health);
        mob.getEntityMeta().setOnFire(isOnFire);
        mob.set(DataComponents.CUSTOM_NAME, name);
    }

    /** If the server has switched the type again since, that is the mob's new kind. */
    private static @Nullable Disguise worn(Entity entity) {
        Disguise worn = areInUse ? entity.getTag(WORN) : null;
        return worn != null && worn.shown.equals(entity.getEntityType()) ? worn : null;
    }

    private record Disguise(
            EntityType realType,
            EntityMeta realMeta,
            EntityType shown,
            @Nullable String skin,
            Map<String, Double> flags) {}
}
