package dev.tussle.minestom;

import com.google.gson.JsonObject;
import dev.tussle.Entity.Builder;
import dev.tussle.EntityId;
import dev.tussle.Vector;
import dev.tussle.internal.Components;
import dev.tussle.internal.Facts;
import dev.tussle.internal.Game;
import dev.tussle.internal.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import net.kyori.adventure.audience.Audience;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityPose;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.metadata.AgeableMobMeta;
import net.minestom.server.entity.metadata.MobMeta;
import net.minestom.server.instance.Instance;
import net.minestom.server.item.component.EnchantmentList;
import net.minestom.server.potion.TimedPotion;
import net.minestom.server.registry.Registry;
import net.minestom.server.tag.Tag;
import org.jspecify.annotations.Nullable;

/** Reads Minestom's instances and entities. */
@SuppressWarnings("BadImport") // `Entity` is the game's here, so ours cannot qualify its `Builder`.
final class MinestomGame implements Game<Instance, Entity> {
    /** Where an entity's tags are, since Minestom has no scoreboard tags. */
    static final Tag<List<String>> TAGS = Tag.String("tussle:tags").list().defaultValue(List.of());

    /** Minestom has no permissions by name, so this operator level holds them all. */
    static final int OPERATOR_LEVEL = 2;

    private static final List<Attribute> ATTRIBUTES =
            Names.ATTRIBUTES.stream().map(Attribute::fromKey).toList();

    private final Map<String, List<String>> kindTags = tagsByMember(EntityType.staticRegistry());

    @Override
    public JsonObject facts() {
        return new Facts()
                .damageTypes(tagsByMember(MinecraftServer.getDamageTypeRegistry()))
                .toJson();
    }

    @Override
    public String difficulty(Instance world) {
        return Names.of(MinecraftServer.getDifficulty());
    }

    @Override
    public boolean savesMobs() {
        return false;
    }

    @Override
    public boolean isLoaded(Instance world, Vector position) {
        return world.isChunkLoaded(Convert.pos(position));
    }

    @Override
    public Collection<Entity> entities(Instance world) {
        return living(world.getEntities());
    }

    @Override
    public Collection<Entity> nearby(Entity entity, double radius) {
        Instance world = entity.getInstance();
        return world == null ? List.of() : living(world.getNearbyEntities(entity.getPosition(), radius));
    }

    @Override
    public @Nullable Entity find(UUID id) {
        for (Instance world : MinecraftServer.getInstanceManager().getInstances()) {
            Entity entity = world.getEntityByUuid(id);
            if (entity != null) {
                return entity instanceof Player || !isDead(entity) ? entity : null;
            }
        }
        return null;
    }

    @Override
    public UUID id(Entity entity) {
        return entity.getUuid();
    }

    @Override
    public @Nullable Instance world(Entity entity) {
        return entity.getInstance();
    }

    @Override
    public Vector position(Entity entity) {
        return Convert.vector(entity.getPosition());
    }

    @Override
    public boolean isPlayer(Entity entity) {
        return entity instanceof Player;
    }

    @Override
    public boolean hasPermission(Entity player, String permission) {
        return ((Player) player).getPermissionLevel() >= OPERATOR_LEVEL;
    }

    @Override
    public Collection<String> permissions(Entity player) {
        return List.of();
    }

    @Override
    public Audience audience(Entity player) {
        return (Player) player;
    }

    @Override
    public Builder outline(Entity entity) {
        Builder snapshot = dev.tussle.Entity.builder(
                        EntityId.of(entity.getUuid()), entity.getEntityType().name())
                .at(position(entity))
                .tags(entity.getTag(TAGS));
        if (entity instanceof LivingEntity living) {
            snapshot.health(Math.max(0, living.getHealth()), living.getAttributeValue(Attribute.MAX_HEALTH));
        }
        return entity instanceof Player player
                ? snapshot.player(player.getUsername())
                : snapshot.named(Components.plain(entity.get(DataComponents.CUSTOM_NAME)));
    }

    @Override
    public void addProperties(Entity entity, Builder snapshot) {
        Vector velocity = Convert.vector(entity.getVelocity()).times(1 / Convert.TICKS_PER_SECOND);
        snapshot.with("width", entity.getBoundingBox().width())
                .with("height", entity.getBoundingBox().height())
                .with("yaw", entity.getPosition().yaw())
                .with("pitch", entity.getPosition().pitch())
                .with("velocity_x", velocity.x())
                .with("velocity_y", velocity.y())
                .with("velocity_z", velocity.z())
                .with("age", (double) entity.getAliveTicks())
                .with("kind_tags", kindTags.getOrDefault(entity.getEntityType().name(), List.of()))
                .with("on_fire", entity.isOnFire())
                .with("on_ground", entity.isOnGround())
                .with("sneaking", entity.isSneaking())
                .with("sprinting", entity.isSprinting())
                .with("swimming", entity.getPose() == EntityPose.SWIMMING)
                .with("glowing", entity.isGlowing())
                .with("silent", entity.isSilent());
        for (TimedPotion status : entity.getActiveEffects()) {
            var potion = status.potion();
            long left = potion.duration() - (entity.getAliveTicks() - status.startingTicks());
            Names.addStatus(snapshot, potion.effect().name(), potion.amplifier(), potion.duration() < 0 ? -1 : left);
        }
        if (entity.getEntityMeta() instanceof MobMeta mob) {
            snapshot.with("no_ai", mob.isNoAi());
        }
        if (entity.getEntityMeta() instanceof AgeableMobMeta mob) {
            snapshot.with("baby", mob.isBaby());
        }
        if (entity instanceof LivingEntity living) {
            addLivingProperties(living, snapshot);
        }
        if (entity instanceof Player player) {
            snapshot.with("absorption", player.getAdditionalHearts())
                    .with("game_mode", Names.of(player.getGameMode()))
                    .with("permission_level", player.getPermissionLevel())
                    .with("flying", player.isFlying());
        }
    }

    @Override
    public void addEquipment(Entity entity, Builder snapshot) {
        if (entity instanceof LivingEntity living) {
            Convert.SLOTS.forEach((name, slot) -> snapshot.equip(name, Convert.item(living.getEquipment(slot))));
            Map<String, Integer> levels = new HashMap<>();
            for (EquipmentSlot slot : EquipmentSlot.armors()) {
                living.getEquipment(slot)
                        .get(DataComponents.ENCHANTMENTS, EnchantmentList.EMPTY)
                        .enchantments()
                        .forEach((enchantment, level) -> levels.merge(enchantment.name(), level, Integer::sum));
            }
            levels.forEach((id, level) -> snapshot.with("enchantment/" + id, level));
        }
    }

    @Override
    public void forEachRelated(Entity entity, BiConsumer<String, @Nullable Entity> related) {
        if (entity instanceof EntityCreature creature) {
            related.accept("target", creature.getTarget());
        }
        related.accept("vehicle", entity.getVehicle());
        entity.getPassengers().forEach(passenger -> related.accept("passenger", passenger));
    }

    private static void addLivingProperties(LivingEntity entity, Builder snapshot) {
        ATTRIBUTES.forEach(attribute -> snapshot.with(attribute.key().value(), entity.getAttributeValue(attribute)));
        snapshot.with("invulnerable", entity.isInvulnerable()).with("fall_flying", entity.isFlyingWithElytra());
        if (entity.getTeam() != null) {
            snapshot.with("team", entity.getTeam().getTeamName());
        }
    }

    private static List<Entity> living(Collection<Entity> entities) {
        return entities.stream()
                .filter(entity -> entity instanceof Player || (entity instanceof LivingEntity && !isDead(entity)))
                .toList();
    }

    private static boolean isDead(Entity entity) {
        return entity instanceof LivingEntity living && living.isDead();
    }

    private static <T> Map<String, List<String>> tagsByMember(Registry<T> registry) {
        Map<String, List<String>> tags = new HashMap<>();
        registry.keys().forEach(member -> tags.put(member.name(), new ArrayList<>()));
        for (var tag : registry.tags()) {
            tag.forEach(member -> tags.computeIfAbsent(member.name(), _ -> new ArrayList<>())
                    .add(tag.key().key().asString()));
        }
        return tags;
    }
}
