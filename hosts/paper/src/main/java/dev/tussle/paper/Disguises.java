package dev.tussle.paper;

import dev.tussle.adapter.Disguise;
import dev.tussle.adapter.Names;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.bukkit.Bukkit;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.block.data.BlockData;
import org.bukkit.entity.Ageable;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.inventory.ItemStack;
import org.bukkit.persistence.PersistentDataType;
import org.bukkit.plugin.Plugin;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Disguises mobs through LibsDisguises, if it is installed. Only its paid version saves a disguise, so we do. */
final class Disguises {
    private static final String PLUGIN = "LibsDisguises";
    private static final String PACKAGE = "me.libraryaddict.disguise.";
    private static final String TYPES = PACKAGE + "disguisetypes.";
    private static final NamespacedKey KIND = SavedData.key("disguise");
    private static final NamespacedKey SKIN = SavedData.key("skin");
    private static final NamespacedKey BABY = SavedData.key("disguise_baby");
    private static final NamespacedKey NAMELESS = SavedData.key("disguise_nameless");
    private static final NamespacedKey MATERIAL = SavedData.key("disguise_material");

    /** Each holds a text. Of {@link #BABY} and {@link #NAMELESS}, it only counts that they are there. */
    private static final List<NamespacedKey> KEYS = List.of(KIND, SKIN, BABY, NAMELESS, MATERIAL);

    private final Logger log;
    private boolean hasWarned;

    Disguises(Logger log) {
        this.log = log;
    }

    static boolean isSaved(Entity mob) {
        return mob.getPersistentDataContainer().has(KIND);
    }

    static void inherit(Entity old, Entity body) {
        KEYS.forEach(key -> save(body, key, saved(old, key)));
    }

    /** With null the mob looks like itself again. */
    void set(Entity mob, @Nullable Disguise disguise) {
        EntityType type =
                disguise == null ? null : Convert.find(Registry.ENTITY_TYPE, "kind of entity", disguise.kind());
        Material material = disguise == null ? null : material(type, disguise.material());
        Plugin plugin = Bukkit.getPluginManager().getPlugin(PLUGIN);
        if (plugin != null && plugin.isEnabled()) {
            show(plugin.getClass().getClassLoader(), mob, disguise, type, material);
        } else if (type != null && !hasWarned) {
            hasWarned = true;
            log.warn("a disguise needs the plugin {}, so mobs look like themselves", PLUGIN);
        }
        KEYS.forEach(mob.getPersistentDataContainer()::remove);
        if (disguise != null) {
            save(mob, KIND, disguise.kind());
            save(mob, SKIN, disguise.skin());
            save(mob, BABY, disguise.isBaby() ? "true" : null);
            save(mob, NAMELESS, disguise.isNameless() ? "true" : null);
            save(mob, MATERIAL, disguise.material());
        }
    }

    void load(Entity mob) {
        String kind = saved(mob, KIND);
        boolean isBaby = saved(mob, BABY) != null;
        boolean isNameless = saved(mob, NAMELESS) != null;
        set(mob, kind == null ? null : new Disguise(kind, saved(mob, SKIN), isBaby, isNameless, saved(mob, MATERIAL)));
    }

    /** Null if none is named, or if that kind has no use for one. */
    private static @Nullable Material material(EntityType type, @Nullable String id) {
        if (id == null || (type != EntityType.FALLING_BLOCK && type != EntityType.ITEM)) {
            return null;
        }
        String sort = type == EntityType.ITEM ? "item" : "block";
        Material material = Convert.find(Registry.MATERIAL, sort, id);
        boolean fits = type == EntityType.ITEM ? material.isItem() && !material.isAir() : material.isBlock();
        return Names.known(fits ? material : null, sort, id);
    }

    private static void show(
            ClassLoader library,
            Entity mob,
            @Nullable Disguise disguise,
            @Nullable EntityType type,
            @Nullable Material material) {
        try {
            Class<?> api = library.loadClass(PACKAGE + "DisguiseAPI");
            if (disguise == null) {
                api.getMethod("undisguiseToAll", Entity.class).invoke(null, mob);
            } else {
                Object theirs = type == EntityType.PLAYER
                        ? player(library, disguise)
                        : other(library, type, disguise.isBaby(), material);
                api.getMethod("disguiseToAll", Entity.class, library.loadClass(TYPES + "Disguise"))
                        .invoke(null, mob, theirs);
            }
        } catch (InvocationTargetException thrown) {
            throw new IllegalStateException(PLUGIN + " refused it: " + thrown.getCause(), thrown);
        } catch (ReflectiveOperationException | LinkageError missing) {
            throw new IllegalStateException("this version of " + PLUGIN + " does not fit: " + missing, missing);
        }
    }

    private static Object player(ClassLoader library, Disguise disguise) throws ReflectiveOperationException {
        Object theirs = library.loadClass(TYPES + "PlayerDisguise")
                .getConstructor(String.class)
                .newInstance(Objects.requireNonNullElse(disguise.skin(), "Steve"));
        if (disguise.isNameless()) {
            call(theirs, "setNameVisible", boolean.class, false);
        } else {
            // It then shows the mob's name, and not the skin's.
            call(theirs, "setDynamicName", boolean.class, true);
        }
        return theirs;
    }

    private static Object other(ClassLoader library, EntityType type, boolean isBaby, @Nullable Material material)
            throws ReflectiveOperationException {
        Class<?> theirType = library.loadClass(TYPES + "DisguiseType");
        Object theirs = library.loadClass(TYPES + (type.isAlive() ? "MobDisguise" : "MiscDisguise"))
                .getConstructor(theirType)
                .newInstance(theirType.getMethod("getType", EntityType.class).invoke(null, type));
        Object watcher = theirs.getClass().getMethod("getWatcher").invoke(theirs);
        if (material != null && type == EntityType.ITEM) {
            call(watcher, "setItemStack", ItemStack.class, ItemStack.of(material));
        } else if (material != null) {
            call(watcher, "setBlockData", BlockData.class, material.createBlockData());
        } else if (isBaby && hasYoung(type, watcher)) {
            call(watcher, "setBaby", boolean.class, true);
        }
        return theirs;
    }

    /** Both must agree: Paper has a piglin brute as ageable, and LibsDisguises has a slime so on every version. */
    private static boolean hasYoung(EntityType type, Object watcher) {
        return type.isAlive()
                && Ageable.class.isAssignableFrom(type.getEntityClass())
                && Stream.of(watcher.getClass().getMethods())
                        .anyMatch(method -> method.getName().equals("setBaby"));
    }

    private static void call(Object object, String method, Class<?> type, Object argument)
            throws ReflectiveOperationException {
        object.getClass().getMethod(method, type).invoke(object, argument);
    }

    private static @Nullable String saved(Entity mob, NamespacedKey key) {
        return SavedData.get(mob, key, PersistentDataType.STRING);
    }

    private static void save(Entity mob, NamespacedKey key, @Nullable String text) {
        if (text == null) {
            mob.getPersistentDataContainer().remove(key);
        } else {
            mob.getPersistentDataContainer().set(key, PersistentDataType.STRING, text);
        }
    }
}
