package dev.tussle.paper;

import dev.tussle.Snapshot;
import dev.tussle.adapter.Names;
import dev.tussle.adapter.Properties;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bukkit.Bukkit;
import org.bukkit.Location;
import org.bukkit.Registry;
import org.bukkit.Tag;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.entity.Ageable;
import org.bukkit.entity.Enemy;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Player;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.scoreboard.Team;
import org.jspecify.annotations.Nullable;

/** The properties of Paper's entities. */
final class PaperProperties {
    /** Bukkit knows only whether a player is an operator, and this is the level that servers give one by default. */
    private static final int OPERATOR_LEVEL = 4;

    private PaperProperties() {}

    static Properties<Entity> all(Hunger hunger) {
        Map<String, List<String>> kindTags = PaperFacts.tagsByMember(Tag.REGISTRY_ENTITY_TYPES, EntityType.class);
        Properties<Entity> all = new Properties<Entity>()
                .number("width", Entity.class, Entity::getWidth)
                .number("height", Entity.class, Entity::getHeight)
                .number("yaw", Entity.class, it -> it.getLocation().getYaw())
                .number("pitch", Entity.class, it -> it.getLocation().getPitch())
                .number("velocity_x", Entity.class, it -> it.getVelocity().getX())
                .number("velocity_y", Entity.class, it -> it.getVelocity().getY())
                .number("velocity_z", Entity.class, it -> it.getVelocity().getZ())
                .number("fall_distance", Entity.class, Entity::getFallDistance)
                .number("age", Entity.class, Entity::getTicksLived)
                .list("kind_tags", Entity.class, it -> kindTags.getOrDefault(Convert.kind(it), List.of()))
                .flag("hostile", Entity.class, it -> it instanceof Enemy)
                .flag("in_water", Entity.class, Entity::isInWater)
                .flag("on_fire", Entity.class, it -> it.getFireTicks() > 0)
                .flag("on_ground", Entity.class, Entity::isOnGround)
                .flag("sneaking", Entity.class, Entity::isSneaking)
                .flag("invulnerable", Entity.class, Entity::isInvulnerable)
                .flag("glowing", Entity.class, Entity::isGlowing)
                .flag("silent", Entity.class, Entity::isSilent)
                .text("biome", Entity.class, PaperProperties::biome)
                .text("team", Entity.class, PaperProperties::team)
                .flag("baby", Ageable.class, it -> !it.isAdult())
                .statuses(LivingEntity.class, PaperProperties::addStatuses)
                .add("enchantment/", LivingEntity.class, PaperProperties::addEnchantments)
                .number("absorption", LivingEntity.class, LivingEntity::getAbsorptionAmount)
                .flag("fall_flying", LivingEntity.class, LivingEntity::isGliding)
                .flag("swimming", LivingEntity.class, LivingEntity::isSwimming)
                .flag("no_ai", Mob.class, it -> !it.hasAI())
                .flag("persistent", Mob.class, it -> !it.getRemoveWhenFarAway())
                .text("game_mode", Player.class, it -> Names.of(it.getGameMode()))
                .number("permission_level", Player.class, it -> it.isOp() ? OPERATOR_LEVEL : 0)
                .flag("blocking", Player.class, Player::isBlocking)
                .flag("flying", Player.class, Player::isFlying)
                .flag("sprinting", Player.class, Player::isSprinting)
                .flag("no_hunger", Player.class, hunger::isOff);
        for (String name : Names.ATTRIBUTES) {
            Attribute attribute = Convert.find(Registry.ATTRIBUTE, "attribute", name);
            all.add(name, LivingEntity.class, (entity, snapshot) -> {
                AttributeInstance instance = entity.getAttribute(attribute);
                if (instance != null) {
                    snapshot.with(name, instance.getValue());
                }
            });
        }
        return all;
    }

    private static @Nullable String biome(Entity entity) {
        Location location = entity.getLocation();
        return Convert.isLoaded(entity.getWorld(), Convert.vector(location))
                ? Convert.id(entity.getWorld().getBiome(location))
                : null;
    }

    private static @Nullable String team(Entity entity) {
        Team team = Bukkit.getScoreboardManager().getMainScoreboard().getEntryTeam(entity.getScoreboardEntryName());
        return team == null ? null : team.getName();
    }

    private static void addStatuses(LivingEntity entity, Snapshot snapshot) {
        for (var status : entity.getActivePotionEffects()) {
            Names.addStatus(snapshot, Convert.id(status.getType()), status.getAmplifier(), status.getDuration());
        }
    }

    private static void addEnchantments(LivingEntity entity, Snapshot snapshot) {
        Map<String, Integer> levels = new HashMap<>();
        for (EquipmentSlot slot : Convert.SLOTS.values()) {
            if (slot.isArmor()) {
                PaperGame.stack(entity, slot)
                        .getEnchantments()
                        .forEach((id, level) -> levels.merge(Convert.id(id), level, Integer::sum));
            }
        }
        levels.forEach((id, level) -> snapshot.with("enchantment/" + id, level));
    }
}
