package dev.tussle.minestom;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.ai.EntityAIGroup;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.attribute.AttributeModifier;
import net.minestom.server.entity.attribute.AttributeOperation;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.tag.Tag;

/** Holds a stunned entity still. A player's client obeys two attributes, and a mob's AI groups are put aside. */
final class Stunning {
    private static final AttributeModifier STILL =
            new AttributeModifier("tussle:stun", -1, AttributeOperation.ADD_MULTIPLIED_TOTAL);

    private static final List<Attribute> MOVING = List.of(Attribute.MOVEMENT_SPEED, Attribute.JUMP_STRENGTH);
    private static final Tag<Collection<EntityAIGroup>> ASIDE = Tag.Transient("tussle:stunned_groups");

    private static final Set<String> BLOWS = Set.of(
            "minecraft:player_attack",
            "minecraft:mob_attack",
            "minecraft:mob_attack_no_aggro",
            "minecraft:mace_smash",
            "minecraft:spear",
            "minecraft:sting");

    private Stunning() {}

    static void begin(LivingEntity entity) {
        MOVING.forEach(attribute -> entity.getAttribute(attribute).addModifier(STILL));
        if (entity instanceof EntityCreature mob && !holds(mob)) {
            mob.setTag(ASIDE, new ArrayList<>(mob.getAIGroups()));
            mob.getAIGroups().clear();
            mob.getNavigator().reset();
        }
    }

    static void end(LivingEntity entity) {
        MOVING.forEach(attribute -> entity.getAttribute(attribute).removeModifier(STILL));
        if (entity instanceof EntityCreature mob && holds(mob)) {
            mob.getAIGroups().addAll(mob.getAndSetTag(ASIDE, null));
        }
    }

    static boolean holds(EntityCreature mob) {
        return mob.getTag(ASIDE) != null;
    }

    /** A mob's AI groups, wherever they are just now. */
    static Collection<EntityAIGroup> groups(EntityCreature mob) {
        return holds(mob) ? mob.getTag(ASIDE) : mob.getAIGroups();
    }

    /** Whether a stun of its attacker stops a hit. */
    static boolean stops(Damage damage) {
        return !(damage instanceof EffectDamage) && BLOWS.contains(Convert.id(damage.getType()));
    }
}
