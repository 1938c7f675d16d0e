package dev.tussle.paper;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.gson.JsonObject;
import dev.tussle.adapter.Stacks;
import io.papermc.paper.datacomponent.DataComponentType;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.inventory.ItemStack;
import org.jspecify.annotations.Nullable;

/** Reads the tag in an item's custom data. Paper gives that data only as SNBT text, within the whole item's JSON. */
final class ItemTags {
    private static final String COMPONENT = "minecraft:custom_data";
    private static final DataComponentType CUSTOM_DATA =
            Registry.DATA_COMPONENT_TYPE.get(NamespacedKey.fromString(COMPONENT));

    private static final String STRING = "\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'";

    /** Our key with its string, any other string, or a brace. */
    private static final Pattern TOKEN =
            Pattern.compile("\"" + Stacks.TAG + "\":(?<tag>" + STRING + ")|" + STRING + "|(?<open>\\{)|(?<close>})");

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    /** Writing an item out takes far longer than the rest of a hit. */
    private static final Cache<ItemStack, Optional<String>> KNOWN =
            CacheBuilder.newBuilder().maximumSize(1024).build();

    private ItemTags() {}

    static @Nullable String of(ItemStack stack) {
        if (stack.isEmpty() || !stack.hasData(CUSTOM_DATA)) {
            return null;
        }
        return KNOWN.asMap().computeIfAbsent(stack.asOne(), ItemTags::read).orElse(null);
    }

    /** The tag at the top level of a compound, as the game writes it. */
    static Optional<String> find(String snbt) {
        int depth = 0;
        for (Matcher token = TOKEN.matcher(snbt); token.find(); ) {
            String tag = token.group("tag");
            if (tag != null && depth == 1) {
                return Optional.of(
                        ESCAPE.matcher(tag.substring(1, tag.length() - 1)).replaceAll("$1"));
            }
            depth += token.group("open") != null ? 1 : token.group("close") != null ? -1 : 0;
        }
        return Optional.empty();
    }

    private static Optional<String> read(ItemStack stack) {
        JsonObject components = Convert.json(stack).getAsJsonObject("components");
        return components != null && components.has(COMPONENT)
                ? find(components.get(COMPONENT).getAsString())
                : Optional.empty();
    }
}
