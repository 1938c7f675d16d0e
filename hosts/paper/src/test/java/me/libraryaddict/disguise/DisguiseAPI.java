package me.libraryaddict.disguise;

import java.util.Map;
import java.util.WeakHashMap;
import me.libraryaddict.disguise.disguisetypes.Disguise;
import org.bukkit.entity.Entity;

/** This package is our stand-in for LibsDisguises. It has the names that the plugin calls, and only remembers the calls. */
public final class DisguiseAPI {
    private static final Map<Entity, Disguise> WORN = new WeakHashMap<>();

    private DisguiseAPI() {}

    public static void disguiseToAll(Entity entity, Disguise disguise) {
        WORN.put(entity, disguise);
    }

    public static void undisguiseToAll(Entity entity) {
        WORN.remove(entity);
    }

    public static Disguise getDisguise(Entity entity) {
        return WORN.get(entity);
    }
}
