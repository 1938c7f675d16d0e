package dev.tussle.paper;

import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.attribute.Attribute;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Player;
import org.bukkit.persistence.PersistentDataType;

/** Sets attributes. As it loads a mob the game drops those that its kind lacks, such as a cow's damage, so we save them. */
final class Attributes {
    private static final String ADDED = "attribute/";

    private Attributes() {}

    static void set(LivingEntity entity, Attribute attribute, double value) {
        NamespacedKey key = SavedData.key(ADDED + attribute.getKey().getKey());
        var saved = entity.getPersistentDataContainer();
        boolean isMissing = entity.getAttribute(attribute) == null;
        if (isMissing) {
            entity.registerAttribute(attribute);
        }
        if ((isMissing || saved.has(key)) && !(entity instanceof Player)) {
            saved.set(key, PersistentDataType.DOUBLE, value);
        }
        entity.getAttribute(attribute).setBaseValue(value);
    }

    static void load(LivingEntity mob) {
        SavedData.all(mob, ADDED, PersistentDataType.DOUBLE)
                .forEach((name, value) -> set(mob, Convert.find(Registry.ATTRIBUTE, "attribute", name), value));
    }
}
