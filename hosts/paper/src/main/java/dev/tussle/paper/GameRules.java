package dev.tussle.paper;

import org.bukkit.GameRule;
import org.bukkit.NamespacedKey;
import org.bukkit.World;
import org.bukkit.persistence.PersistentDataContainer;
import org.bukkit.persistence.PersistentDataType;
import org.jspecify.annotations.Nullable;

/** Changes game rules. The old value is saved with the world, so that it can be put back even after a crash. */
final class GameRules {
    private GameRules() {}

    /** Sets a rule or, with no value, puts it back as it was. */
    static <T> void set(World world, GameRule<T> rule, @Nullable String value) {
        PersistentDataContainer data = world.getPersistentDataContainer();
        NamespacedKey key =
                new NamespacedKey("tussle", "game_rule/" + rule.getKey().getKey());
        String original = data.get(key, PersistentDataType.STRING);
        if (value != null) {
            T parsed = parse(rule, value);
            if (original == null) {
                data.set(key, PersistentDataType.STRING, String.valueOf(world.getGameRuleValue(rule)));
            }
            world.setGameRule(rule, parsed);
        } else if (original != null) {
            world.setGameRule(rule, parse(rule, original));
            data.remove(key);
        }
    }

    private static <T> T parse(GameRule<T> rule, String value) {
        boolean isFlag = rule.getType() == Boolean.class;
        if (!value.matches(isFlag ? "true|false" : "-?\\d{1,9}")) {
            throw new IllegalArgumentException("`" + rule.getKey() + "` is "
                    + (isFlag ? "true or false" : "a whole number") + ", not `" + value + "`");
        }
        return rule.getType().cast(isFlag ? (Object) Boolean.valueOf(value) : Integer.valueOf(value));
    }
}
