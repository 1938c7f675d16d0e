package dev.tussle.minestom;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tussle.Details.ItemDetail;
import dev.tussle.Item;
import dev.tussle.Text;
import dev.tussle.Vector;
import dev.tussle.adapter.Components;
import dev.tussle.adapter.Names;
import dev.tussle.adapter.Stacks;
import java.util.Map;
import net.kyori.adventure.key.Keyed;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.adventure.MinestomDataComponentValue;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.registry.RegistryTranscoder;
import net.minestom.server.tag.Tag;
import org.jspecify.annotations.Nullable;

/** Minestom's values, to and from the engine's. */
final class Convert {
    static final Map<String, EquipmentSlot> SLOTS = Map.of(
            "mainhand", EquipmentSlot.MAIN_HAND,
            "offhand", EquipmentSlot.OFF_HAND,
            "head", EquipmentSlot.HELMET,
            "chest", EquipmentSlot.CHESTPLATE,
            "legs", EquipmentSlot.LEGGINGS,
            "feet", EquipmentSlot.BOOTS,
            "body", EquipmentSlot.BODY);

    /** Minestom's velocities are in blocks per second, and the engine's in blocks per tick. */
    static final double TICKS_PER_SECOND = 20;

    /** Minestom joins a namespace to its path each time that it is asked. These are the last asked for, by identity. */
    private static final @Nullable Id[] IDS = new Id[1024];

    private static final Tag<String> ITEM_TAG = Tag.String(Stacks.TAG);

    private static final String[] KINDS = new String[EntityType.values().size()];

    static {
        EntityType.values().forEach(type -> KINDS[type.id()] = type.name());
    }

    private Convert() {}

    @SuppressWarnings("ReferenceEquality") // Comparing two keys costs about as much as joining one.
    static String id(Keyed keyed) {
        int slot = System.identityHashCode(keyed) & (IDS.length - 1);
        Id known = IDS[slot];
        if (known == null || known.of != keyed) {
            known = new Id(keyed, keyed.key().asString());
            IDS[slot] = known;
        }
        return known.text;
    }

    static String kind(Entity entity) {
        return KINDS[Disguises.realType(entity).id()];
    }

    static Vector vector(Point point) {
        return new Vector(point.x(), point.y(), point.z());
    }

    static Pos pos(Vector vector) {
        return new Pos(vector.x(), vector.y(), vector.z());
    }

    static Vec velocity(Vector perTick) {
        return pos(perTick.times(TICKS_PER_SECOND)).asVec();
    }

    /** Minestom can send an item's hover only with data of its own types, and not with Adventure's JSON. */
    static Component text(Text text) {
        return Components.of(text, item -> {
            Names.known(Material.fromKey(item.item()), "item", item.item().asString());
            return item.dataComponents(Map.copyOf(item.dataComponentsAs(MinestomDataComponentValue.class)));
        });
    }

    static Item item(ItemStack stack, ItemDetail detail) {
        JsonObject json = detail == ItemDetail.WHOLE && !stack.componentPatch().isEmpty() ? json(stack) : null;
        Item item = Stacks.toItem(
                id(stack.material()),
                stack.amount(),
                detail == ItemDetail.PLAIN ? null : Components.plain(stack.get(DataComponents.CUSTOM_NAME)),
                json == null ? null : json.getAsJsonObject("components"),
                stack.has(DataComponents.MAX_DAMAGE));
        return Stacks.withTag(item, tag(stack));
    }

    /** The string by which rules know a named item. */
    static @Nullable String tag(ItemStack stack) {
        return stack.has(DataComponents.CUSTOM_DATA) ? stack.getTag(ITEM_TAG) : null;
    }

    static ItemStack stack(@Nullable Item item) {
        return item == null || item.isEmpty() ? ItemStack.AIR : fromJson(Stacks.toStack(item));
    }

    static @Nullable JsonObject json(ItemStack stack) {
        return stack.isAir()
                ? null
                : ItemStack.CODEC.encode(coder(), stack).orElseThrow().getAsJsonObject();
    }

    static ItemStack fromJson(@Nullable JsonObject json) {
        return json == null
                ? ItemStack.AIR
                : ItemStack.CODEC.decode(coder(), json).orElseThrow("not an item: " + json.get("id"));
    }

    private static Transcoder<JsonElement> coder() {
        return new RegistryTranscoder<>(Transcoder.JSON, MinecraftServer.process());
    }

    private record Id(Keyed of, String text) {}
}
