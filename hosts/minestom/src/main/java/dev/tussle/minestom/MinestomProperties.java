package dev.tussle.minestom;

import dev.tussle.Snapshot;
import dev.tussle.adapter.Names;
import dev.tussle.adapter.Properties;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.metadata.EntityMeta;
import net.minestom.server.entity.metadata.flying.FlyingMeta;
import net.minestom.server.entity.metadata.monster.MonsterMeta;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.component.EnchantmentList;
import net.minestom.server.potion.TimedPotion;
import net.minestom.server.registry.RegistryKey;

/** The properties of Minestom's entities. */
final class MinestomProperties {
    /** Hostile kinds that have no class in common in every version of Minestom. */
    private static final Set<EntityType> HOSTILE = Set.of(
            EntityType.SLIME, EntityType.MAGMA_CUBE, EntityType.ENDER_DRAGON, EntityType.HOGLIN, EntityType.SHULKER);

    private static final Map<RegistryKey<?>, String> ENCHANTMENTS = new ConcurrentHashMap<>();

    private MinestomProperties() {}

    static Properties<Entity> all(Map<String, List<String>> kindTags) {
        double perTick = 1 / Convert.TICKS_PER_SECOND;
        Properties<Entity> all = new Properties<Entity>()
                .flag("hostile", Entity.class, MinestomProperties::isHostile)
                .number("width", Entity.class, it -> it.getBoundingBox().width())
                .number("height", Entity.class, it -> it.getBoundingBox().height())
                .number("yaw", Entity.class, it -> it.getPosition().yaw())
                .number("pitch", Entity.class, it -> it.getPosition().pitch())
                .number("velocity_x", Entity.class, it -> it.getVelocity().x() * perTick)
                .number("velocity_y", Entity.class, it -> it.getVelocity().y() * perTick)
                .number("velocity_z", Entity.class, it -> it.getVelocity().z() * perTick)
                .number("age", Entity.class, it -> (double) it.getAliveTicks())
                .list("kind_tags", Entity.class, it -> kindTags.getOrDefault(Convert.kind(it), List.of()))
                .flag("on_fire", Entity.class, Entity::isOnFire)
                .flag("on_ground", Entity.class, Entity::isOnGround)
                .flag("sneaking", Entity.class, Entity::isSneaking)
                .flag("sprinting", Entity.class, Entity::isSprinting)
                .flag("swimming", Entity.class, it -> it.getEntityMeta().isSwimming())
                .add("in_water", MinestomProperties::addWater)
                .add("biome", MinestomProperties::addBiome)
                .statuses(Entity.class, MinestomProperties::addStatuses)
                .add("enchantment/", LivingEntity.class, MinestomProperties::addEnchantments)
                .flag("fall_flying", LivingEntity.class, LivingEntity::isFlyingWithElytra)
                .text("team", LivingEntity.class, Teams::name)
                .number("absorption", Player.class, Player::getAdditionalHearts)
                .text("game_mode", Player.class, it -> Names.of(it.getGameMode()))
                .number("permission_level", Player.class, Player::getPermissionLevel)
                .flag("blocking", Player.class, Shields::isBlocking)
                .flag("flying", Player.class, Player::isFlying);
        for (String name : Names.ATTRIBUTES) {
            Attribute attribute = Attribute.fromKey(name);
            all.number(name, LivingEntity.class, it -> it.getAttributeValue(attribute));
        }
        for (String name : Flags.READABLE) {
            all.add(name, (entity, snapshot) -> {
                Flags.Flag flag = Flags.of(entity, name);
                if (flag != null) {
                    snapshot.with(name, flag.get().getAsDouble() != 0);
                }
            });
        }
        return all;
    }

    private static void addStatuses(Entity entity, Snapshot snapshot) {
        for (TimedPotion status : entity.getActiveEffects()) {
            var potion = status.potion();
            long left = potion.duration() - (entity.getAliveTicks() - status.startingTicks());
            Names.addStatus(
                    snapshot, Convert.id(potion.effect()), potion.amplifier(), potion.duration() < 0 ? -1 : left);
        }
    }

    private static void addEnchantments(LivingEntity entity, Snapshot snapshot) {
        Map<String, Integer> levels = new HashMap<>();
        BiConsumer<RegistryKey<?>, Integer> add = (enchantment, level) -> levels.merge(
                ENCHANTMENTS.computeIfAbsent(enchantment, key -> "enchantment/" + key.name()), level, Integer::sum);
        for (EquipmentSlot slot : EquipmentSlot.armors()) {
            entity.getEquipment(slot)
                    .get(DataComponents.ENCHANTMENTS, EnchantmentList.EMPTY)
                    .enchantments()
                    .forEach(add);
        }
        levels.forEach((name, level) -> snapshot.with(name, level));
    }

    private static void addWater(Entity entity, Snapshot snapshot) {
        inChunk(
                entity,
                (chunk, at) -> snapshot.with(
                        "in_water",
                        chunk.getBlock(at, Block.Getter.Condition.TYPE).compare(Block.WATER)));
    }

    private static void addBiome(Entity entity, Snapshot snapshot) {
        inChunk(entity, (chunk, at) -> snapshot.with("biome", Convert.id(chunk.getBiome(at))));
    }

    /** Reads the place where an entity is, if that is loaded and within the world's height. */
    private static void inChunk(Entity entity, BiConsumer<Chunk, Pos> read) {
        Chunk chunk = entity.getChunk();
        Pos at = entity.getPosition();
        int section = at.sectionY();
        if (chunk != null && chunk.isLoaded() && section >= chunk.getMinSection() && section < chunk.getMaxSection()) {
            chunk.lockReadLock();
            try {
                read.accept(chunk, at);
            } finally {
                chunk.unlockReadLock();
            }
        }
    }

    static boolean isHostile(Entity entity) {
        EntityMeta sort = Disguises.realMeta(entity);
        return sort instanceof MonsterMeta
                || sort instanceof FlyingMeta
                || HOSTILE.contains(Disguises.realType(entity));
    }
}
