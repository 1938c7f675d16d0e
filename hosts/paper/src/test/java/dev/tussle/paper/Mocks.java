package dev.tussle.paper;

import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import net.kyori.adventure.text.Component;
import org.bukkit.Keyed;
import org.bukkit.Location;
import org.bukkit.Tag;
import org.bukkit.damage.DamageSource;
import org.bukkit.entity.Dolphin;
import org.bukkit.entity.Entity;
import org.bukkit.entity.TextDisplay;
import org.bukkit.event.entity.CreatureSpawnEvent;
import org.bukkit.event.entity.CreatureSpawnEvent.SpawnReason;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.inventory.InventoryHolder;
import org.bukkit.inventory.ItemStack;
import org.bukkit.tag.DamageTypeTags;
import org.mockbukkit.mockbukkit.MockBukkit;
import org.mockbukkit.mockbukkit.ServerMock;
import org.mockbukkit.mockbukkit.entity.DolphinMock;
import org.mockbukkit.mockbukkit.entity.EntityMock;
import org.mockbukkit.mockbukkit.entity.PlayerMock;
import org.mockbukkit.mockbukkit.entity.TextDisplayMock;
import org.mockbukkit.mockbukkit.entity.TridentMock;
import org.mockbukkit.mockbukkit.inventory.ChestInventoryMock;
import org.mockbukkit.mockbukkit.inventory.InventoryMock;
import org.mockbukkit.mockbukkit.world.WorldMock;

/** MockBukkit's mocks, with the few methods that the plugin calls and that they leave unimplemented. */
@SuppressWarnings({"unchecked", "deprecation", "removal"}) // These come with what is extended.
final class Mocks {
    private Mocks() {}

    static final class Server extends ServerMock {
        @Override
        public <T extends Keyed> Iterable<Tag<T>> getTags(String registry, Class<T> type) {
            return registry.equals(DamageTypeTags.REGISTRY_DAMAGE_TYPES) ? List.of() : super.getTags(registry, type);
        }

        @Override
        public InventoryMock createInventory(InventoryHolder owner, int size, Component title) {
            return new ChestInventoryMock(owner, size) {
                @Override
                public InventoryHolder getHolder(boolean useSnapshot) {
                    return owner;
                }
            };
        }
    }

    static final class World extends WorldMock {
        World(String name) {
            setName(name);
            loadChunk(0, 0);
        }

        @Override
        public <T extends Entity> T spawn(Location at, Class<T> type, Consumer<? super T> prepare, SpawnReason reason) {
            ServerMock server = MockBukkit.getMock();
            if (type != Dolphin.class && type != TextDisplay.class) {
                return super.spawn(at, type, prepare, reason);
            }
            EntityMock entity = type == Dolphin.class ? new Mob(server) : new Display(server);
            entity.setLocation(at.clone());
            if (prepare != null) {
                prepare.accept(type.cast(entity));
            }
            server.registerEntity(entity);
            if (entity instanceof Mob mob && !new CreatureSpawnEvent(mob, reason).callEvent()) {
                entity.remove();
            }
            return type.cast(entity);
        }
    }

    static final class Player extends PlayerMock {
        Player(ServerMock server, String name) {
            super(server, name);
        }

        @Override
        public boolean canUseEquipmentSlot(EquipmentSlot slot) {
            return slot != EquipmentSlot.BODY;
        }
    }

    static final class Mob extends DolphinMock {
        private double lastDamage;

        Mob(ServerMock server) {
            super(server, UUID.randomUUID());
        }

        @Override
        public boolean canUseEquipmentSlot(EquipmentSlot slot) {
            return slot != EquipmentSlot.BODY;
        }

        @Override
        public void damage(double amount, DamageSource source) {
            MockServer.hit(this, amount, source);
        }

        @Override
        public double getLastDamage() {
            return lastDamage;
        }

        @Override
        public void setLastDamage(double damage) {
            lastDamage = damage;
        }
    }

    static final class Thrown extends TridentMock {
        private final ItemStack stack;

        Thrown(ServerMock server, ItemStack stack) {
            super(server, UUID.randomUUID());
            this.stack = stack;
        }

        @Override
        public ItemStack getItemStack() {
            return stack;
        }
    }

    static final class Display extends TextDisplayMock {
        Display(ServerMock server) {
            super(server, UUID.randomUUID());
        }

        @Override
        public void setBillboard(Billboard billboard) {}
    }
}
