package dev.tussle.paper;

import java.lang.reflect.Method;
import net.kyori.adventure.text.Component;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.jspecify.annotations.Nullable;

/** Calls the methods that Paper has gained since 1.21.4, against which the plugin is compiled. */
final class NewerApi {
    private static final @Nullable Method COMBAT_TRACKER = find(LivingEntity.class, "getCombatTracker");
    private static final @Nullable Method DEATH_MESSAGE =
            COMBAT_TRACKER == null ? null : find(COMBAT_TRACKER.getReturnType(), "getDeathMessage");
    private static final @Nullable Method DESPAWNS_IN_PEACEFUL = find(Mob.class, "shouldDespawnInPeaceful");

    private NewerApi() {}

    /** Null on 1.21.4. */
    static @Nullable Component deathMessage(LivingEntity victim) {
        return DEATH_MESSAGE == null ? null : (Component) call(DEATH_MESSAGE, call(COMBAT_TRACKER, victim));
    }

    static boolean despawnsInPeaceful(Mob mob) {
        return DESPAWNS_IN_PEACEFUL == null ? MobKinds.isUnpeaceful(mob) : (Boolean) call(DESPAWNS_IN_PEACEFUL, mob);
    }

    private static @Nullable Method find(Class<?> type, String name) {
        try {
            return type.getMethod(name);
        } catch (NoSuchMethodException older) {
            return null;
        }
    }

    private static Object call(Method getter, Object object) {
        try {
            return getter.invoke(object);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(getter + " failed", failure);
        }
    }
}
