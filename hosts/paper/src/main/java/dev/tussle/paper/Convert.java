package dev.tussle.paper;

import com.google.gson.JsonObject;
import dev.tussle.Details.ItemDetail;
import dev.tussle.Item;
import dev.tussle.Text;
import dev.tussle.Vector;
import dev.tussle.adapter.Components;
import dev.tussle.adapter.Names;
import dev.tussle.adapter.Stacks;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.event.DataComponentValue;
import net.kyori.adventure.text.event.HoverEvent.ShowItem;
import net.kyori.adventure.text.serializer.gson.GsonDataComponentValue;
import org.bukkit.Bukkit;
import org.bukkit.Keyed;
import org.bukkit.Location;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.inventory.ItemStack;
import org.jspecify.annotations.Nullable;

/** Paper's values, to and from the engine's. */
@SuppressWarnings("deprecation") // UnsafeValues is the only way to an item's data as the game writes it.
final class Convert {
    static final Map<String, EquipmentSlot> SLOTS = Map.of(
            "mainhand", EquipmentSlot.HAND,
            "offhand", EquipmentSlot.OFF_HAND,
            "head", EquipmentSlot.HEAD,
            "chest", EquipmentSlot.CHEST,
            "legs", EquipmentSlot.LEGS,
            "feet", EquipmentSlot.FEET,
            "body", EquipmentSlot.BODY);

    private static final String DATA_VERSION = "DataVersion";

    /** Bukkit joins a namespace to its path each time that it is asked. Registries' keys are few. */
    private static final Map<NamespacedKey, String> IDS = new ConcurrentHashMap<>();

    private Convert() {}

    static String id(Keyed keyed) {
        return IDS.computeIfAbsent(keyed.getKey(), NamespacedKey::toString);
    }

    static String kind(Entity entity) {
        return entity.getType() == EntityType.UNKNOWN ? "unknown" : id(entity.getType());
    }

    /** What a module's name for something stands for. */
    static <T extends Keyed> T find(Registry<T> registry, String sort, String name) {
        return Names.known(Key.parseable(name) ? registry.get(Key.key(name)) : null, sort, name);
    }

    static Vector vector(Location location) {
        return new Vector(location.getX(), location.getY(), location.getZ());
    }

    static org.bukkit.util.Vector velocity(Vector vector) {
        return new org.bukkit.util.Vector(vector.x(), vector.y(), vector.z());
    }

    static Location location(World world, Vector position) {
        return new Location(world, position.x(), position.y(), position.z());
    }

    static boolean isLoaded(World world, Vector position) {
        return world.isChunkLoaded((int) Math.floor(position.x() / 16), (int) Math.floor(position.z() / 16));
    }

    /** Minecraft 1.21.5 changed the JSON of texts and items, and modules write the later form. */
    static boolean hasOldForms() {
        return Bukkit.getMinecraftVersion().equals("1.21.4");
    }

    static Component text(Text text) {
        return Components.of(hasOldForms() ? OldTexts.of(text) : text, Convert::checked);
    }

    /**
     * The hover, without its components if the game refuses them. Paper would first read them as it encodes the packet,
     * where a bad one disconnects the player.
     */
    private static ShowItem checked(ShowItem hover) {
        find(Registry.ITEM, "item", hover.item().asString());
        JsonObject components = new JsonObject();
        hover.dataComponentsAs(GsonDataComponentValue.class).forEach((key, value) -> {
            boolean isRemoved = value instanceof DataComponentValue.Removed;
            components.add((isRemoved ? "!" : "") + key.asString(), isRemoved ? new JsonObject() : value.element());
        });
        JsonObject stack = Stacks.toStack(
                Item.of(hover.item().asString()).withCount(hover.count()).withComponents(components));
        int count = stack.get("count").getAsInt();
        try {
            fromJson(stack);
            return hasOldForms() ? oldHover(hover.item(), count, components) : hover.count(count);
        } catch (IllegalArgumentException refused) {
            return ShowItem.showItem(hover.item(), count);
        }
    }

    private static ShowItem oldHover(Key item, int count, JsonObject components) {
        Map<Key, DataComponentValue> old = new HashMap<>();
        OldItemData.of(components).asMap().forEach((id, value) -> {
            if (id.startsWith("!")) {
                old.put(Key.key(id.substring(1)), DataComponentValue.removed());
            } else {
                old.put(Key.key(id), GsonDataComponentValue.gsonDataComponentValue(value));
            }
        });
        return ShowItem.showItem(item, count, old);
    }

    static Item item(ItemStack stack, ItemDetail detail) {
        // The game refuses to write a stack of more than 99, which plugins can make, so the data is read from one item.
        boolean hasData = detail != ItemDetail.PLAIN && !stack.isEmpty() && stack.hasItemMeta();
        Item item = Stacks.toItem(
                id(stack.getType()),
                stack.getAmount(),
                hasData ? Components.plain(stack.getItemMeta().customName()) : null,
                hasData && detail == ItemDetail.WHOLE
                        ? Bukkit.getUnsafe().serializeItemAsJson(stack.asOne()).getAsJsonObject("components")
                        : null,
                stack.getType().getMaxDurability() > 0);
        return Stacks.withTag(item, ItemTags.of(stack));
    }

    static ItemStack stack(@Nullable Item item) {
        return fromJson(item == null || item.isEmpty() ? null : Stacks.toStack(item));
    }

    /** It has the game's data version, so that a stored stack is upgraded with the server. */
    static @Nullable JsonObject json(@Nullable ItemStack stack) {
        return stack == null || stack.isEmpty() ? null : Bukkit.getUnsafe().serializeItemAsJson(stack);
    }

    static ItemStack fromJson(@Nullable JsonObject json) {
        if (json == null) {
            return ItemStack.empty();
        }
        JsonObject versioned = json.deepCopy();
        versioned.asMap().remove("components", new JsonObject());
        if (!versioned.has(DATA_VERSION)) {
            versioned.addProperty(DATA_VERSION, Bukkit.getUnsafe().getDataVersion());
            if (hasOldForms() && versioned.get("components") instanceof JsonObject components) {
                versioned.add("components", OldItemData.of(components));
            }
        }
        return Bukkit.getUnsafe().deserializeItemFromJson(versioned);
    }
}
