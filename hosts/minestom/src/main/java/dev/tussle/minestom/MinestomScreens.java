package dev.tussle.minestom;

import com.google.gson.JsonObject;
import dev.tussle.Effect;
import dev.tussle.FloatingTexts.Display;
import dev.tussle.Text;
import dev.tussle.Vector;
import dev.tussle.adapter.Screens;
import java.util.Arrays;
import java.util.List;
import net.kyori.adventure.text.Component;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.metadata.display.AbstractDisplayMeta;
import net.minestom.server.entity.metadata.display.TextDisplayMeta;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import org.jspecify.annotations.Nullable;

/** Text displays and chest windows in Minestom, which saves no entities. */
final class MinestomScreens implements Screens<Instance, Entity> {
    @Override
    public Component text(Text text) {
        return Convert.text(text);
    }

    @Override
    public Display display(Instance world, Effect.FloatingText effect, Component text, @Nullable Entity hiddenFrom) {
        Entity entity = new Entity(EntityType.TEXT_DISPLAY);
        entity.setNoGravity(true);
        entity.setHasPhysics(false);
        entity.editEntityMeta(TextDisplayMeta.class, meta -> {
            meta.setText(text);
            meta.setScale(new Vec(effect.scale()));
            meta.setBillboardRenderConstraints(AbstractDisplayMeta.BillboardConstraints.CENTER);
            meta.setBackgroundColor(0);
            meta.setShadow(true);
            meta.setPosRotInterpolationDuration(1);
        });
        entity.updateViewableRule(player -> !player.equals(hiddenFrom));
        entity.setInstance(world, Convert.pos(effect.position()));
        return new TextDisplay(entity);
    }

    @Override
    public Window<Entity> window(Component title, int rows, @Nullable Runnable onClick) {
        return new Chest(InventoryType.valueOf("CHEST_" + rows + "_ROW"), title, onClick);
    }

    /** Stops a click that could move something in or out of a window that is only to be looked at. */
    static void onClick(InventoryPreClickEvent click) {
        if (click.getPlayer().getOpenInventory() instanceof Chest chest && chest.onClick != null) {
            click.setCancelled(true);
            chest.onClick.run();
        }
    }

    private record TextDisplay(Entity entity) implements Display {
        @Override
        public void move(Vector position, double scale) {
            Instance world = entity.getInstance();
            if (world != null && world.isChunkLoaded(Convert.pos(position))) {
                entity.teleport(Convert.pos(position));
                if (entity.getEntityMeta() instanceof TextDisplayMeta meta
                        && meta.getScale().x() != scale) {
                    meta.setScale(new Vec(scale));
                }
            }
        }

        @Override
        public void remove() {
            entity.remove();
        }
    }

    private static final class Chest extends Inventory implements Window<Entity> {
        private final @Nullable Runnable onClick;

        Chest(InventoryType type, Component title, @Nullable Runnable onClick) {
            super(type, title);
            this.onClick = onClick;
        }

        @Override
        public void open(Entity player) {
            ((Player) player).openInventory(this);
        }

        @Override
        public boolean isOpen() {
            return !getViewers().isEmpty();
        }

        @Override
        public void close() {
            List.copyOf(getViewers()).forEach(Player::closeInventory);
        }

        @Override
        public List<@Nullable JsonObject> contents() {
            return Arrays.stream(getItemStacks()).map(Convert::json).toList();
        }

        @Override
        public void set(int slot, @Nullable JsonObject stack) {
            setItemStack(slot, Convert.fromJson(stack));
        }
    }
}
