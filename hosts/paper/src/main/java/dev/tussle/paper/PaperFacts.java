package dev.tussle.paper;

import com.google.gson.JsonObject;
import dev.tussle.adapter.Facts;
import io.papermc.paper.registry.RegistryAccess;
import io.papermc.paper.registry.RegistryKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bukkit.Bukkit;
import org.bukkit.Keyed;
import org.bukkit.Registry;
import org.bukkit.Tag;
import org.bukkit.damage.DamageType;
import org.bukkit.inventory.CookingRecipe;
import org.bukkit.inventory.Recipe;
import org.bukkit.inventory.RecipeChoice;
import org.bukkit.inventory.ShapedRecipe;
import org.bukkit.inventory.ShapelessRecipe;
import org.bukkit.tag.DamageTypeTags;
import org.jspecify.annotations.Nullable;

/** What the server has, with its data packs and plugins. Paper's API cannot list what loot tables drop. */
final class PaperFacts {
    private PaperFacts() {}

    static JsonObject gather() {
        var enchantments = RegistryAccess.registryAccess().getRegistry(RegistryKey.ENCHANTMENT);
        var damageable =
                Registry.MATERIAL.stream().filter(material -> material.isItem() && material.getMaxDurability() > 0);
        var damageTags = tagsByMember(DamageTypeTags.REGISTRY_DAMAGE_TYPES, DamageType.class);
        RegistryAccess.registryAccess()
                .getRegistry(RegistryKey.DAMAGE_TYPE)
                .forEach(type -> damageTags.putIfAbsent(Convert.id(type), List.of()));
        Facts facts = new Facts()
                .damageTypes(damageTags)
                .ids("enchantments", enchantments.stream().map(Convert::id).toList())
                .ids("damageable", damageable.map(Convert::id).toList());
        Bukkit.recipeIterator().forEachRemaining(recipe -> add(recipe, facts));
        return facts.toJson();
    }

    static <T extends Keyed> Map<String, List<String>> tagsByMember(String registry, Class<T> type) {
        Map<String, List<String>> tags = new HashMap<>();
        for (Tag<T> tag : Bukkit.getTags(registry, type)) {
            for (T member : tag.getValues()) {
                tags.computeIfAbsent(Convert.id(member), id -> new ArrayList<>())
                        .add(Convert.id(tag));
            }
        }
        return tags;
    }

    private static void add(Recipe recipe, Facts facts) {
        if (recipe.getResult().isEmpty()) {
            return;
        }
        String result = Convert.id(recipe.getResult().getType());
        switch (recipe) {
            case ShapedRecipe shaped ->
                facts.addCrafting(ingredients(shaped.getChoiceMap().values()), result);
            case ShapelessRecipe shapeless -> facts.addCrafting(ingredients(shapeless.getChoiceList()), result);
            case CookingRecipe<?> cooking -> facts.addSmelting(ids(cooking.getInputChoice()), result);
            default -> facts.addRecipe(result);
        }
    }

    private static List<List<String>> ingredients(Collection<@Nullable RecipeChoice> choices) {
        return choices.stream()
                .filter(Objects::nonNull)
                .map(PaperFacts::ids)
                .filter(ids -> !ids.isEmpty())
                .distinct()
                .toList();
    }

    private static List<String> ids(RecipeChoice choice) {
        return switch (choice) {
            // An ItemTypeChoice is one of these too.
            case RecipeChoice.MaterialChoice any ->
                any.getChoices().stream().map(Convert::id).toList();
            case RecipeChoice.ExactChoice exact ->
                exact.getChoices().stream()
                        .map(stack -> Convert.id(stack.getType()))
                        .toList();
            default -> List.of();
        };
    }
}
