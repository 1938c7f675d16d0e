package dev.tussle.paper;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.papermc.paper.datacomponent.DataComponentType;
import java.util.Objects;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.inventory.ItemStack;
import org.bukkit.persistence.PersistentDataType;
import org.mockbukkit.mockbukkit.inventory.ItemStackMock;
import org.mockbukkit.mockbukkit.util.UnsafeValuesMock;

/** Reads enchantments and custom data in the game's JSON. MockBukkit has a form of its own, and for 1.21.4 none. */
@SuppressWarnings({"deprecation", "removal"}) // These come with what is extended.
final class MockItems extends UnsafeValuesMock {
    private static final String CUSTOM_DATA = "minecraft:custom_data";
    private static final String ENCHANTMENTS = "minecraft:enchantments";
    private static final String NAME = "minecraft:custom_name";
    private static final NamespacedKey SNBT = new NamespacedKey("mock", "snbt");

    @Override
    public ItemStack deserializeItemFromJson(JsonObject json) {
        JsonObject components = Objects.requireNonNullElseGet(json.getAsJsonObject("components"), JsonObject::new);
        if (!Convert.hasOldForms() && !components.has(ENCHANTMENTS) && !components.has(CUSTOM_DATA)) {
            return super.deserializeItemFromJson(json);
        }
        ItemStack stack = ItemStack.of(
                Material.matchMaterial(json.get("id").getAsString()),
                json.get("count").getAsInt());
        if (components.has(ENCHANTMENTS)) {
            components
                    .getAsJsonObject(ENCHANTMENTS)
                    .asMap()
                    .forEach((id, level) -> stack.addUnsafeEnchantment(
                            Registry.ENCHANTMENT.get(NamespacedKey.fromString(id)), level.getAsInt()));
        }
        if (components.has(NAME)) {
            stack.editMeta(meta -> meta.customName(text(components.get(NAME))));
        }
        if (!components.has(CUSTOM_DATA)) {
            return stack;
        }
        stack.editMeta(meta -> {
            meta.getPersistentDataContainer()
                    .set(
                            SNBT,
                            PersistentDataType.STRING,
                            components.get(CUSTOM_DATA).toString());
        });
        return new WithCustomData(stack);
    }

    /** As in Paper, custom data is written as SNBT in a string. */
    @Override
    public JsonObject serializeItemAsJson(ItemStack stack) {
        if (!Convert.hasOldForms() && !(stack instanceof WithCustomData)) {
            return super.serializeItemAsJson(stack);
        }
        JsonObject components = new JsonObject();
        if (stack instanceof WithCustomData) {
            components.addProperty(
                    CUSTOM_DATA,
                    stack.getItemMeta().getPersistentDataContainer().get(SNBT, PersistentDataType.STRING));
        } else if (stack.hasItemMeta() && stack.getItemMeta().hasCustomName()) {
            components.addProperty(
                    NAME,
                    GsonComponentSerializer.gson().serialize(stack.getItemMeta().customName()));
        }
        JsonObject json = new JsonObject();
        json.addProperty("id", Convert.id(stack.getType()));
        json.addProperty("count", stack.getAmount());
        json.add("components", components);
        return json;
    }

    /** Minecraft 1.21.4 takes only a string that holds the text. */
    private static Component text(JsonElement json) {
        if (!Convert.hasOldForms()) {
            return GsonComponentSerializer.gson().deserializeFromTree(json);
        }
        if (!json.isJsonPrimitive()) {
            throw new IllegalArgumentException("Not a string: " + json);
        }
        return GsonComponentSerializer.gson().deserialize(json.getAsString());
    }

    private static final class WithCustomData extends ItemStackMock {
        WithCustomData(ItemStack stack) {
            super(stack);
        }

        @Override
        public boolean hasData(DataComponentType type) {
            return type.getKey().toString().equals(CUSTOM_DATA);
        }

        @Override
        public ItemStack clone() {
            return new WithCustomData(this);
        }
    }
}
