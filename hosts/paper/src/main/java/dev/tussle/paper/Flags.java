package dev.tussle.paper;

import static dev.tussle.paper.EntityProperties.on;

import dev.tussle.adapter.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.bukkit.Location;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.attribute.Attribute;
import org.bukkit.entity.AbstractHorse;
import org.bukkit.entity.AbstractSkeleton;
import org.bukkit.entity.ArmorStand;
import org.bukkit.entity.Bee;
import org.bukkit.entity.Breedable;
import org.bukkit.entity.Creeper;
import org.bukkit.entity.Enderman;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Llama;
import org.bukkit.entity.Phantom;
import org.bukkit.entity.PigZombie;
import org.bukkit.entity.Player;
import org.bukkit.entity.Slime;
import org.bukkit.entity.Steerable;
import org.bukkit.entity.Tadpole;
import org.bukkit.entity.Wolf;
import org.bukkit.entity.Zombie;
import org.bukkit.inventory.ItemStack;
import org.bukkit.persistence.PersistentDataType;

/** The properties that rules set and cannot read back. Each is saved with its mob. {@link FlagListener} enforces some. */
final class Flags {
    private static final String SAVED = "property/";

    static final NamespacedKey BURNS_IN_SUN = SavedData.key(SAVED + "burns_in_sun");
    static final NamespacedKey GRIEFS = SavedData.key(SAVED + "griefs");
    static final NamespacedKey NAME_VISIBLE = SavedData.key(SAVED + "name_visible");
    static final NamespacedKey TELEPORTS = SavedData.key(SAVED + "teleports");

    /** The game saves the rest itself, and they may have changed since. */
    private static final Set<String> UNSAVED_BY_GAME = Set.of("collides", "immunity_ticks");

    private static final int MOST_SLIME_SIZE = 127;
    private static final int MOST_PHANTOM_SIZE = 64;

    private final Collisions collisions = new Collisions();
    private boolean isTeleporting;

    static boolean isOff(Entity entity, NamespacedKey flag) {
        Double value = SavedData.get(entity, flag, PersistentDataType.DOUBLE);
        return value != null && value == 0;
    }

    /** Returns false if the entity's kind cannot be so. */
    boolean set(Entity target, String name, double value) {
        boolean isTaken = apply(target, name, value);
        if (isTaken && !(target instanceof Player)) {
            target.getPersistentDataContainer().set(SavedData.key(SAVED + name), PersistentDataType.DOUBLE, value);
        }
        return isTaken;
    }

    void load(LivingEntity mob) {
        SavedData.all(mob, SAVED, PersistentDataType.DOUBLE).forEach((name, value) -> {
            if (UNSAVED_BY_GAME.contains(name)) {
                apply(mob, name, value);
            }
        });
    }

    /** A slime's pieces have a size of their own. */
    void inherit(Entity old, Entity body) {
        SavedData.all(old, SAVED, PersistentDataType.DOUBLE).forEach((name, value) -> {
            if (!name.equals("size")) {
                set(body, name, value);
            }
        });
    }

    /** A rule can move a mob that does not teleport by itself. */
    void teleport(Entity target, Location to) {
        isTeleporting = true;
        try {
            target.teleport(to, EntityActions.WITH_RIDERS);
        } finally {
            isTeleporting = false;
        }
    }

    boolean isHeldInPlace(Entity mob) {
        return !isTeleporting && isOff(mob, TELEPORTS);
    }

    void tick() {
        collisions.tick();
    }

    private boolean apply(Entity target, String name, double value) {
        boolean isOn = value != 0;
        int number = (int) Math.max(0, value);
        return switch (name) {
            case "gravity" -> on(Entity.class, target, any -> any.setGravity(isOn));
            case "name_visible" -> on(Entity.class, target, any -> any.setCustomNameVisible(isOn));
            case "invisible" -> on(Entity.class, target, any -> any.setInvisible(isOn));
            case "collides" -> on(LivingEntity.class, target, it -> collisions.set(it, isOn)) || !isOn;
            case "picks_up_items" -> on(LivingEntity.class, target, it -> it.setCanPickupItems(isOn)) || !isOn;
            // Only the first half of Paper's ticks stops hits.
            case "immunity_ticks" ->
                on(LivingEntity.class, target, it -> it.setMaximumNoDamageTicks((int) (2.0 * number)));
            case "burns_in_sun" -> setBurnsInSun(target, isOn);
            case "teleports" -> target instanceof Enderman || !isOn;
            case "griefs" -> !(target instanceof Player) || isOn;
            case "charged" -> on(Creeper.class, target, it -> it.setPowered(isOn)) || !isOn;
            // The game saves it in 16 bits.
            case "fuse_ticks" -> on(Creeper.class, target, it -> it.setMaxFuseTicks(Math.min(number, Short.MAX_VALUE)));
            case "saddled" -> setSaddled(target, isOn) || !isOn;
            case "angry" -> setAngry(target, isOn) || !isOn;
            case "small" -> on(ArmorStand.class, target, it -> it.setSmall(isOn)) || !isOn;
            case "marker" -> on(ArmorStand.class, target, it -> it.setMarker(isOn)) || !isOn;
            case "age_locked" -> {
                // No other kind grows up.
                on(Breedable.class, target, it -> it.setAgeLock(isOn));
                on(Tadpole.class, target, it -> it.setAgeLock(isOn));
                yield true;
            }
            case "size" ->
                on(Slime.class, target, it -> resize(it, Math.clamp(number, 1, MOST_SLIME_SIZE)))
                        || on(Phantom.class, target, it -> it.setSize(Math.min(number, MOST_PHANTOM_SIZE)));
            default -> throw Names.unknown("property", name);
        };
    }

    private static boolean setBurnsInSun(Entity target, boolean burns) {
        on(Zombie.class, target, it -> it.setShouldBurnInDay(burns));
        on(AbstractSkeleton.class, target, it -> it.setShouldBurnInDay(burns));
        on(Phantom.class, target, it -> it.setShouldBurnInDay(burns));
        return !burns || MobKinds.burnsInSun(target);
    }

    private static boolean setSaddled(Entity target, boolean isSaddled) {
        ItemStack saddle = isSaddled ? ItemStack.of(Material.SADDLE) : null;
        return on(Steerable.class, target, it -> it.setSaddle(isSaddled))
                || (!(target instanceof Llama)
                        && on(
                                AbstractHorse.class,
                                target,
                                it -> it.getInventory().setSaddle(saddle)));
    }

    private static boolean setAngry(Entity target, boolean isAngry) {
        int ticks = isAngry ? Integer.MAX_VALUE : 0;
        return on(Wolf.class, target, it -> it.setAngry(isAngry))
                || on(PigZombie.class, target, it -> it.setAnger(ticks))
                || on(Bee.class, target, it -> it.setAnger(ticks));
    }

    /** The game gives a slime the attributes of its new size and heals it. What rules have set must stay. */
    private static void resize(Slime slime, int size) {
        double share = slime.getHealth() / PaperGame.fullHealth(slime);
        Map<Attribute, Double> own = new HashMap<>();
        for (var sized :
                Set.of(Attribute.MAX_HEALTH, Attribute.MOVEMENT_SPEED, Attribute.ATTACK_DAMAGE, Attribute.ARMOR)) {
            if (slime.getAttribute(sized) != null) {
                own.put(sized, slime.getAttribute(sized).getBaseValue());
            }
        }
        // This shows what a plain slime of the old size has.
        slime.setSize(slime.getSize());
        own.entrySet()
                .removeIf(it -> it.getValue() == slime.getAttribute(it.getKey()).getBaseValue());
        slime.setSize(size);
        own.forEach((sized, value) -> slime.getAttribute(sized).setBaseValue(value));
        slime.setHealth(share * PaperGame.fullHealth(slime));
    }
}
