package dev.tussle.minestom;

import dev.tussle.adapter.Names;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import net.kyori.adventure.key.Key;
import net.minestom.server.collision.BoundingBox;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.metadata.AgeableMobMeta;
import net.minestom.server.entity.metadata.EntityMeta;
import net.minestom.server.entity.metadata.MobMeta;
import net.minestom.server.entity.metadata.animal.BeeMeta;
import net.minestom.server.entity.metadata.animal.tameable.WolfMeta;
import net.minestom.server.entity.metadata.flying.PhantomMeta;
import net.minestom.server.entity.metadata.monster.CreeperMeta;
import net.minestom.server.entity.metadata.monster.EndermanMeta;
import net.minestom.server.entity.metadata.monster.PiglinMeta;
import net.minestom.server.entity.metadata.monster.ZoglinMeta;
import net.minestom.server.entity.metadata.monster.zombie.ZombieMeta;
import net.minestom.server.entity.metadata.other.ArmorStandMeta;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.tag.Tag;
import org.jspecify.annotations.Nullable;

/** The properties that rules can set, but for {@code team}. A boolean is 0 or 1. */
final class Flags {
    /** Those that rules can also read. */
    static final List<String> READABLE =
            List.of("baby", "glowing", "invulnerable", "no_ai", "no_hunger", "persistent", "silent");

    /** MinestomPvP works out anew whether an entity is invisible, whenever its statuses change. */
    static final Tag<Boolean> INVISIBLE = Tag.Boolean("tussle:invisible").defaultValue(false);

    /** Only MinestomPvP has invulnerability ticks. */
    static final Tag<Integer> IMMUNITY_TICKS = Tag.Integer("tussle:immunity_ticks");

    private static final int USUAL_IMMUNITY_TICKS = 10;

    private static final List<String> ALL = Stream.concat(
                    READABLE.stream(),
                    Stream.of(
                            "angry",
                            "charged",
                            "collides",
                            "gravity",
                            "immunity_ticks",
                            "invisible",
                            "marker",
                            "name_visible",
                            "picks_up_items",
                            "saddled",
                            "size",
                            "small"))
            .toList();

    /** What an entity has until a rule says otherwise, if that is not 0. */
    private static final Map<String, Integer> USUAL =
            Map.of("age_locked", 1, "collides", 1, "gravity", 1, "immunity_ticks", USUAL_IMMUNITY_TICKS);

    private static final Key TAKES_SADDLE = Key.key("can_equip_saddle");
    private static final int MAX_SIZE = 127;

    /** The time at which anger ends, for a mob that stays angry and for one that is calm. */
    private static final long NEVER = Long.MAX_VALUE / 2;

    private static final long CALM = -1;

    private Flags() {}

    /** Returns false if this kind of entity cannot have that value. */
    static boolean set(Entity entity, String name, double value) {
        Flag flag = of(entity, name);
        if (flag != null) {
            flag.set.accept(value);
        }
        return flag != null || value == USUAL.getOrDefault(name, 0);
    }

    /** Null if this kind of entity has no such property. */
    static @Nullable Flag of(Entity entity, String name) {
        Flag shown = Disguises.masks(entity, name) ? null : shown(entity, name);
        Map<String, Double> kept = Disguises.keptFlags(entity);
        return shown != null || !kept.containsKey(name)
                ? shown
                : new Flag(() -> kept.get(name), value -> keep(entity, kept, name, value));
    }

    /** Changes only how a mob looks, if its kind has young. Minestom would also halve or double its box. */
    static void showAsBaby(Entity mob, boolean isBaby) {
        Flag flag = baby(mob.getEntityMeta());
        if (flag != null) {
            BoundingBox box = mob.getBoundingBox();
            flag.set.accept(isBaby ? 1 : 0);
            mob.setBoundingBox(box);
        }
    }

    static boolean hasNoAi(Entity entity) {
        return entity.getEntityMeta() instanceof MobMeta mob
                ? mob.isNoAi()
                : Disguises.keptFlags(entity).getOrDefault("no_ai", 0.0) != 0;
    }

    /** All that an entity has. */
    static Map<String, Double> values(Entity entity) {
        Map<String, Double> values = new HashMap<>();
        for (String name : ALL) {
            Flag flag = of(entity, name);
            if (flag != null) {
                values.put(name, flag.get.getAsDouble());
            }
        }
        return values;
    }

    /** Gives an entity those of the values that are not the usual ones, and that it can have. */
    static void restore(Entity entity, Map<String, Double> values) {
        values.forEach((name, value) -> {
            if (value.intValue() != USUAL.getOrDefault(name, 0)) {
                set(entity, name, value);
            }
        });
    }

    private static void keep(Entity entity, Map<String, Double> kept, String name, double value) {
        double old = kept.put(name, value);
        if (name.equals("baby") && (old != 0) != (value != 0)) {
            BoundingBox box = entity.getBoundingBox();
            double scale = value != 0 ? 0.5 : 2;
            entity.setBoundingBox(box.width() * scale, box.height() * scale, box.depth() * scale);
        }
    }

    private static @Nullable Flag shown(Entity entity, String name) {
        EntityMeta meta = entity.getEntityMeta();
        return switch (name) {
            case "absorption" ->
                entity instanceof Player it
                        ? new Flag(
                                it::getAdditionalHearts,
                                amount -> it.setAdditionalHearts(Hits.toFloat(Math.max(0, amount))))
                        : null;
            case "air_ticks" -> new Flag(meta::getAirTicks, ticks -> meta.setAirTicks(ticks(ticks)));
            case "angry" -> angry(meta);
            case "baby" -> baby(meta);
            case "charged" -> meta instanceof CreeperMeta it ? flag(it::isCharged, it::setCharged) : null;
            case "glowing" -> flag(entity::isGlowing, entity::setGlowing);
            case "gravity" -> flag(() -> !entity.hasNoGravity(), isOn -> entity.setNoGravity(!isOn));
            case "invisible" ->
                flag(() -> entity.getTag(INVISIBLE), isOn -> {
                    entity.setTag(INVISIBLE, isOn);
                    entity.setInvisible(isOn);
                });
            case "marker" -> meta instanceof ArmorStandMeta it ? flag(it::isMarker, it::setMarker) : null;
            case "name_visible" -> flag(entity::isCustomNameVisible, entity::setCustomNameVisible);
            case "no_ai" -> meta instanceof MobMeta it ? flag(it::isNoAi, it::setNoAi) : null;
            case "no_hunger" -> entity instanceof Player ? tagged(entity, MinestomGame.NO_HUNGER) : null;
            // A mob never blocks, so it needs no warning.
            case "shield_ticks" ->
                entity instanceof Player it
                        ? new Flag(() -> (double) Shields.ticksLeft(it), ticks -> Shields.lower(it, ticks(ticks)))
                        : new Flag(() -> 0, _ -> {});
            case "silent" -> flag(entity::isSilent, entity::setSilent);
            case "size" -> size(meta);
            case "small" -> meta instanceof ArmorStandMeta it ? flag(it::isSmall, it::setSmall) : null;
            case "collides", "immunity_ticks", "invulnerable", "persistent", "picks_up_items", "saddled" ->
                entity instanceof LivingEntity living ? ofLiving(living, name) : null;
            // Minestom's mobs never grow, burn, explode, change blocks or teleport by themselves.
            case "age_locked", "burns_in_sun", "fuse_ticks", "griefs", "teleports" -> null;
            default -> throw Names.unknown("property", name);
        };
    }

    private static @Nullable Flag ofLiving(LivingEntity entity, String name) {
        boolean isMob = !(entity instanceof Player);
        return switch (name) {
            case "collides" ->
                Teams.name(entity) == null
                        ? flag(() -> entity.getTeam() == null, isOn -> Teams.setCollides(entity, isOn))
                        : null;
            case "immunity_ticks" ->
                new Flag(
                        () -> entity.getTag(IMMUNITY_TICKS.defaultValue(USUAL_IMMUNITY_TICKS)),
                        ticks -> entity.setTag(IMMUNITY_TICKS, ticks(ticks)));
            case "invulnerable" -> flag(entity::isInvulnerable, entity::setInvulnerable);
            case "persistent" -> isMob ? tagged(entity, Tussle.PERSISTENT) : null;
            case "picks_up_items" ->
                flag(entity::canPickupItem, isMob ? isOn -> Pickups.allow(entity, isOn) : entity::setCanPickupItem);
            default -> saddled(entity);
        };
    }

    private static @Nullable Flag baby(EntityMeta meta) {
        return switch (meta) {
            case AgeableMobMeta mob -> flag(mob::isBaby, mob::setBaby);
            case ZombieMeta mob -> flag(mob::isBaby, mob::setBaby);
            case PiglinMeta mob -> flag(mob::isBaby, mob::setBaby);
            case ZoglinMeta mob -> flag(mob::isBaby, mob::setBaby);
            default -> null;
        };
    }

    private static @Nullable Flag angry(EntityMeta meta) {
        return switch (meta) {
            case WolfMeta mob -> flag(() -> mob.getAngerTime() > 0, isOn -> mob.setAngerTime(isOn ? NEVER : CALM));
            case BeeMeta mob -> flag(() -> mob.getAngerEndTime() > 0, isOn -> mob.setAngerEndTime(isOn ? NEVER : CALM));
            case EndermanMeta mob -> flag(mob::isScreaming, mob::setScreaming);
            default -> null;
        };
    }

    private static @Nullable Flag saddled(LivingEntity mob) {
        var kinds = EntityType.staticRegistry().getTag(TAKES_SADDLE);
        return kinds == null || !kinds.contains(Disguises.realType(mob).asKey())
                ? null
                : flag(
                        () -> !mob.getEquipment(EquipmentSlot.SADDLE).isAir(),
                        isOn -> mob.setEquipment(
                                EquipmentSlot.SADDLE, isOn ? ItemStack.of(Material.SADDLE) : ItemStack.AIR));
    }

    /** A slime's metadata has no class that is in every version of Minestom. */
    private static @Nullable Flag size(EntityMeta meta) {
        try {
            Method set = meta.getClass().getMethod("setSize", int.class);
            Method get = meta.getClass().getMethod("getSize");
            int least = meta instanceof PhantomMeta ? 0 : 1;
            return new Flag(
                    () -> (Integer) call(get, meta), size -> call(set, meta, Math.clamp((long) size, least, MAX_SIZE)));
        } catch (NoSuchMethodException _) {
            return null;
        }
    }

    private static Object call(Method method, EntityMeta meta, Object... arguments) {
        try {
            return method.invoke(meta, arguments);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static int ticks(double value) {
        return (int) Math.max(0, value);
    }

    private static Flag tagged(Entity entity, Tag<Boolean> tag) {
        return flag(() -> entity.getTag(tag), isOn -> entity.setTag(tag, isOn));
    }

    private static Flag flag(BooleanSupplier get, Consumer<Boolean> set) {
        return new Flag(() -> get.getAsBoolean() ? 1 : 0, value -> set.accept(value != 0));
    }

    record Flag(DoubleSupplier get, DoubleConsumer set) {}
}
