package dev.tussle.paper;

import static java.util.Map.entry;

import com.google.common.base.CaseFormat;
import dev.tussle.adapter.Names;
import java.util.Map;
import org.bukkit.GameRule;
import org.bukkit.NamespacedKey;
import org.bukkit.World;
import org.bukkit.persistence.PersistentDataContainer;
import org.bukkit.persistence.PersistentDataType;
import org.jspecify.annotations.Nullable;

/**
 * Changes game rules. The old value is saved with the world, so that it can be put back even after a crash. Names and
 * values are those of 1.21.11 on any server, so neither a map nor a saved value is spoilt by an upgrade.
 */
final class GameRules {
    /** The names up to 1.21.10, where they are more than the same words in camel case. */
    private static final Map<String, String> OLD_NAMES = Map.ofEntries(
            entry("advance_time", "doDaylightCycle"),
            entry("advance_weather", "doWeatherCycle"),
            entry("block_drops", "doTileDrops"),
            entry("command_blocks_work", "commandBlocksEnabled"),
            entry("elytra_movement_check", "disableElytraMovementCheck"),
            entry("entity_drops", "doEntityDrops"),
            entry("immediate_respawn", "doImmediateRespawn"),
            entry("limited_crafting", "doLimitedCrafting"),
            entry("max_block_modifications", "commandModificationBlockLimit"),
            entry("max_command_forks", "maxCommandForkCount"),
            entry("max_command_sequence_length", "maxCommandChainLength"),
            entry("max_minecart_speed", "minecartMaxSpeed"),
            entry("max_snow_accumulation_height", "snowAccumulationHeight"),
            entry("mob_drops", "doMobLoot"),
            entry("natural_health_regeneration", "naturalRegeneration"),
            entry("player_movement_check", "disablePlayerMovementCheck"),
            entry("raids", "disableRaids"),
            entry("respawn_radius", "spawnRadius"),
            entry("show_advancement_messages", "announceAdvancements"),
            entry("spawn_mobs", "doMobSpawning"),
            entry("spawn_patrols", "doPatrolSpawning"),
            entry("spawn_phantoms", "doInsomnia"),
            entry("spawn_wandering_traders", "doTraderSpawning"),
            entry("spawn_wardens", "doWardenSpawning"),
            entry("spawner_blocks_work", "spawnerBlocksEnabled"),
            entry("spread_vines", "doVinesSpread"));

    private GameRules() {}

    /** Sets a rule or, with no value, puts it back as it was. */
    @SuppressWarnings("removal") // No other way to find a rule is in every version.
    static void set(World world, String id, @Nullable String value) {
        String name = id.replaceFirst("^minecraft:", "");
        if (!name.matches("[a-z_]+")) {
            throw Names.unknown("game rule", id);
        }
        GameRule<?> rule = GameRule.getByName(name);
        boolean isOpposite = false;
        if (rule == null) {
            String old = OLD_NAMES.getOrDefault(name, CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name));
            rule = Names.known(GameRule.getByName(old), "game rule", id);
            isOpposite = OLD_NAMES.containsKey(name) && old.startsWith("disable");
        }
        new Rule<>(name, rule, isOpposite).set(world, value);
    }

    /** If it is opposite, the server's own rule is on when the named one is off. */
    private record Rule<T>(String name, GameRule<T> own, boolean isOpposite) {
        void set(World world, @Nullable String value) {
            PersistentDataContainer data = world.getPersistentDataContainer();
            NamespacedKey key = SavedData.key("game_rule/" + name);
            String original = data.get(key, PersistentDataType.STRING);
            if (value != null) {
                T parsed = parse(value);
                if (original == null) {
                    T now = world.getGameRuleValue(own);
                    data.set(key, PersistentDataType.STRING, String.valueOf(isOpposite ? now.equals(false) : now));
                }
                world.setGameRule(own, parsed);
            } else if (original != null) {
                world.setGameRule(own, parse(original));
                data.remove(key);
            }
        }

        private T parse(String value) {
            boolean isFlag = own.getType() == Boolean.class;
            if (!value.matches(isFlag ? "true|false" : "-?\\d{1,9}")) {
                throw new IllegalArgumentException("`minecraft:" + name + "` is "
                        + (isFlag ? "true or false" : "a whole number") + ", not `" + value + "`");
            }
            return own.getType().cast(isFlag ? (Object) (value.equals("true") != isOpposite) : Integer.valueOf(value));
        }
    }
}
