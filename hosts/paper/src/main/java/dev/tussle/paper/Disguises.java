package dev.tussle.paper;

import java.lang.reflect.InvocationTargetException;
import java.util.regex.Pattern;
import org.bukkit.Bukkit;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.persistence.PersistentDataType;
import org.bukkit.plugin.Plugin;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Disguises mobs through LibsDisguises, if it is installed. Only its paid version saves a disguise, so we do. */
final class Disguises {
    private static final String PLUGIN = "LibsDisguises";
    private static final String PACKAGE = "me.libraryaddict.disguise.";
    private static final NamespacedKey KIND = SavedData.key("disguise");
    private static final NamespacedKey SKIN = SavedData.key("skin");

    /** LibsDisguises would take other text as a profile, with a texture from anywhere. */
    private static final Pattern PLAYER_NAME = Pattern.compile("\\w{1,16}");

    private final Logger log;
    private boolean hasWarned;

    Disguises(Logger log) {
        this.log = log;
    }

    static boolean isSaved(Entity mob) {
        return mob.getPersistentDataContainer().has(KIND);
    }

    static void inherit(Entity old, Entity body) {
        save(body, saved(old, KIND), saved(old, SKIN));
    }

    /** With no kind the mob looks like itself again. */
    void set(Entity mob, @Nullable String kind, @Nullable String skin) {
        EntityType type = kind == null ? null : Convert.find(Registry.ENTITY_TYPE, "kind of entity", kind);
        if (skin != null && !PLAYER_NAME.matcher(skin).matches()) {
            throw new IllegalArgumentException("a skin is a player's name, and `" + skin + "` cannot be one");
        }
        Plugin plugin = Bukkit.getPluginManager().getPlugin(PLUGIN);
        if (plugin != null && plugin.isEnabled()) {
            show(plugin.getClass().getClassLoader(), mob, type, skin);
        } else if (type != null && !hasWarned) {
            hasWarned = true;
            log.warn("a disguise needs the plugin {}, so mobs look like themselves", PLUGIN);
        }
        save(mob, kind, skin);
    }

    void load(Entity mob) {
        set(mob, saved(mob, KIND), saved(mob, SKIN));
    }

    private static void show(ClassLoader library, Entity mob, @Nullable EntityType type, @Nullable String skin) {
        try {
            Class<?> api = library.loadClass(PACKAGE + "DisguiseAPI");
            if (type == null) {
                api.getMethod("undisguiseToAll", Entity.class).invoke(null, mob);
            } else {
                api.getMethod("disguiseToAll", Entity.class, library.loadClass(PACKAGE + "disguisetypes.Disguise"))
                        .invoke(null, mob, disguise(library, type, skin == null ? "Steve" : skin));
            }
        } catch (InvocationTargetException thrown) {
            throw new IllegalStateException(PLUGIN + " refused it: " + thrown.getCause(), thrown);
        } catch (ReflectiveOperationException | LinkageError missing) {
            throw new IllegalStateException("this version of " + PLUGIN + " does not fit: " + missing, missing);
        }
    }

    private static Object disguise(ClassLoader library, EntityType type, String skin)
            throws ReflectiveOperationException {
        String types = PACKAGE + "disguisetypes.";
        if (type == EntityType.PLAYER) {
            Class<?> player = library.loadClass(types + "PlayerDisguise");
            Object disguise = player.getConstructor(String.class).newInstance(skin);
            // It then shows the mob's name, and not the skin's.
            player.getMethod("setDynamicName", boolean.class).invoke(disguise, true);
            return disguise;
        }
        Class<?> theirType = library.loadClass(types + "DisguiseType");
        return library.loadClass(types + (type.isAlive() ? "MobDisguise" : "MiscDisguise"))
                .getConstructor(theirType)
                .newInstance(theirType.getMethod("getType", EntityType.class).invoke(null, type));
    }

    private static @Nullable String saved(Entity mob, NamespacedKey key) {
        return SavedData.get(mob, key, PersistentDataType.STRING);
    }

    private static void save(Entity mob, @Nullable String kind, @Nullable String skin) {
        var data = mob.getPersistentDataContainer();
        data.remove(KIND);
        data.remove(SKIN);
        if (kind != null) {
            data.set(KIND, PersistentDataType.STRING, kind);
        }
        if (kind != null && skin != null) {
            data.set(SKIN, PersistentDataType.STRING, skin);
        }
    }
}
