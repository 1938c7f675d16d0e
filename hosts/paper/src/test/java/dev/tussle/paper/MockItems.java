package dev.tussle.paper;

import com.google.gson.JsonObject;
import io.papermc.paper.datacomponent.DataComponentType;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.inventory.ItemStack;
import org.bukkit.persistence.PersistentDataType;
import org.mockbukkit.mockbukkit.inventory.ItemStackMock;
import org.mockbukkit.mockbukkit.util.UnsafeValuesMock;

/** Reads enchantments and custom data in the game's JSON. MockBukkit has a form of its own. */
@SuppressWarnings({"deprecation", "removal"}) // These come with what is extended.
final class MockItems extends UnsafeValuesMock {
    private static final String CUSTOM_DATA = "minecraft:custom_data";
    private static final String ENCHANTMENTS = "minecraft:enchantments";
    private static final NamespacedKey SNBT = new NamespacedKey("mock", "snbt");

    @Override
    public ItemStack deserializeItemFromJson(JsonObject json) {
        JsonObject components = json.getAsJsonObject("components");
        if (components == null || !(components.has(ENCHANTMENTS) || components.has(CUSTOM_DATA))) {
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
        if (!components.has(CUSTOM_DATA)) {
            return stack;
        }
        stack.editMeta(meta -> {
            meta.customName(
                    GsonComponentSerializer.gson().deserializeFromTree(components.get("minecraft:custom_name")));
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
        if (!(stack instanceof WithCustomData)) {
            return super.serializeItemAsJson(stack);
        }
        JsonObject components = new JsonObject();
        components.addProperty(
                CUSTOM_DATA, stack.getItemMeta().getPersistentDataContainer().get(SNBT, PersistentDataType.STRING));
        JsonObject json = new JsonObject();
        json.add("components", components);
        return json;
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
