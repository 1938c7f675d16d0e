package dev.tussle.minestom;

import dev.tussle.adapter.Disguise;
import dev.tussle.adapter.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import net.kyori.adventure.text.Component;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.metadata.EntityMeta;
import net.minestom.server.entity.metadata.animal.tameable.TameableAnimalMeta;
import net.minestom.server.entity.metadata.avatar.MannequinMeta;
import net.minestom.server.entity.metadata.item.ItemEntityMeta;
import net.minestom.server.entity.metadata.other.FallingBlockMeta;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.player.ResolvableProfile;
import net.minestom.server.tag.Tag;
import org.jspecify.annotations.Nullable;

/** Disguises a mob by switching its entity type. Minestom then clears its metadata, so this carries over what rules know. */
final class Disguises {
    private static final Tag<Worn> WORN = Tag.Transient("tussle:disguise");
    private static final Tag<Component> HIDDEN_NAME = Tag.Transient("tussle:hidden_name");

    /** Until a mob is disguised, hits are spared the reading of a tag. */
    private static volatile boolean areInUse;

    private Disguises() {}

    static EntityType realType(Entity entity) {
        Worn worn = worn(entity);
        return worn == null ? entity.getEntityType() : worn.realType;
    }

    /** Of a disguised mob, it is as it was before, and must only be read. */
    static EntityMeta realMeta(Entity entity) {
        Worn worn = worn(entity);
        return worn == null ? entity.getEntityMeta() : worn.realMeta;
    }

    /** A disguised mob's flags by name, for those that the kind which it shows does not have. */
    static Map<String, Double> keptFlags(Entity entity) {
        Worn worn = worn(entity);
        return worn == null ? Map.of() : worn.flags;
    }

    /** Whether a disguise decides how a flag looks, so that its real value is among the {@link #keptFlags}. */
    static boolean masks(Entity entity, String flag) {
        Worn worn = worn(entity);
        return worn != null
                && ((flag.equals("baby") && worn.disguise.isBaby())
                        || (flag.equals("name_visible") && worn.hidesName()));
    }

    /** An entity's custom name, even if its disguise hides that. */
    static @Nullable Component name(Entity entity) {
        Component shown = entity.get(DataComponents.CUSTOM_NAME);
        return shown == null && masks(entity, "name_visible") ? entity.getTag(HIDDEN_NAME) : shown;
    }

    static void setName(Entity entity, @Nullable Component name) {
        boolean isHidden = masks(entity, "name_visible");
        entity.setTag(HIDDEN_NAME, isHidden ? name : null);
        entity.set(DataComponents.CUSTOM_NAME, isHidden ? null : name);
    }

    /** With null, it takes the disguise off. A player is shown as a mannequin, whose skin each client looks up. */
    static void wear(LivingEntity mob, @Nullable Disguise disguise) {
        if (disguise == null && worn(mob) == null) {
            return;
        }
        EntityType real = realType(mob);
        EntityMeta realMeta = realMeta(mob);
        EntityType shown = disguise == null ? real : shownType(disguise.kind());
        Consumer<Entity> dress = disguise == null ? _ -> {} : details(shown, disguise);
        Map<String, Double> flags = Flags.values(mob);
        Component name = name(mob);
        areInUse = true;
        mob.setTag(WORN, disguise == null ? null : new Worn(real, realMeta, shown, disguise, new HashMap<>(flags)));
        boolean isBaby = Objects.requireNonNullElse(flags.remove("baby"), 0.0) != 0;
        if (!shown.equals(mob.getEntityType())) {
            switchTo(mob, shown);
            Flags.restore(mob, flags);
            if (realMeta instanceof TameableAnimalMeta was && mob.getEntityMeta() instanceof TameableAnimalMeta pet) {
                pet.setTamed(was.isTamed());
                pet.setOwner(was.getOwner());
            }
        }
        Flags.showAsBaby(mob, isBaby || masks(mob, "baby"));
        setName(mob, name);
        mob.setCustomNameVisible(flags.get("name_visible") != 0 && !masks(mob, "name_visible"));
        dress.accept(mob);
    }

    static void copy(Entity from, LivingEntity to) {
        Worn worn = worn(from);
        if (worn != null) {
            wear(to, worn.disguise);
        }
    }

    private static EntityType shownType(String id) {
        EntityType kind = Names.known(EntityType.fromKey(id), "kind of entity", id);
        return kind.equals(EntityType.PLAYER) ? EntityType.MANNEQUIN : kind;
    }

    /** What gives a mob of that type its skin or material. An unknown material throws now, before anything has changed. */
    private static Consumer<Entity> details(EntityType shown, Disguise disguise) {
        String material = Objects.requireNonNullElse(disguise.material(), "minecraft:stone");
        if (shown.equals(EntityType.MANNEQUIN)) {
            return mob -> mob.editEntityMeta(MannequinMeta.class, figure -> {
                figure.setDescription(null);
                figure.setProfile(
                        new ResolvableProfile(new ResolvableProfile.Partial(disguise.skin(), null, List.of())));
            });
        } else if (shown.equals(EntityType.ITEM)) {
            ItemStack item = MinestomParticles.item(material);
            return mob -> ((ItemEntityMeta) mob.getEntityMeta()).setItem(item);
        } else if (shown.equals(EntityType.FALLING_BLOCK)) {
            Block block = ChangedBlocks.named(material);
            return mob -> {
                ((FallingBlockMeta) mob.getEntityMeta()).setBlock(block);
                // A client learns the block only as the entity appears.
                for (Player viewer : List.copyOf(mob.getViewers())) {
                    mob.updateOldViewer(viewer);
                    mob.updateNewViewer(viewer);
                }
            };
        }
        return _ -> {};
    }

    private static void switchTo(LivingEntity mob, EntityType shown) {
        // An attribute takes its default from the entity type when it is first read.
        for (EntityType type : List.of(mob.getEntityType(), shown)) {
            type.registry().defaultAttributes().keySet().forEach(mob::getAttribute);
        }
        float health = mob.getHealth();
        boolean isOnFire = mob.isOnFire();
        mob.switchEntityType(shown);
        mob.setHealth(health);
        mob.getEntityMeta().setOnFire(isOnFire);
    }

    /** If the server has switched the type again since, that is the mob's new kind. */
    private static @Nullable Worn worn(Entity entity) {
        Worn worn = areInUse ? entity.getTag(WORN) : null;
        return worn != null && worn.shown.equals(entity.getEntityType()) ? worn : null;
    }

    private record Worn(
            EntityType realType, EntityMeta realMeta, EntityType shown, Disguise disguise, Map<String, Double> flags) {
        boolean hidesName() {
            return disguise.isNameless() && shown.equals(EntityType.MANNEQUIN);
        }
    }
}
