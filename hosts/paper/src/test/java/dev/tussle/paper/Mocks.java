package dev.tussle.paper;

import com.destroystokyo.paper.entity.ai.MobGoals;
import com.destroystokyo.paper.event.entity.EntityAddToWorldEvent;
import dev.tussle.adapter.Components;
import io.papermc.paper.datacomponent.DataComponentType;
import io.papermc.paper.datacomponent.DataComponentTypes;
import io.papermc.paper.entity.TeleportFlag;
import io.papermc.paper.event.player.PlayerInventorySlotChangeEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.kyori.adventure.sound.Sound;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.title.Title;
import net.kyori.adventure.title.TitlePart;
import net.kyori.adventure.util.Ticks;
import org.bukkit.Keyed;
import org.bukkit.Location;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.Particle;
import org.bukkit.Tag;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.block.data.BlockData;
import org.bukkit.damage.DamageSource;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Projectile;
import org.bukkit.entity.Zombie;
import org.bukkit.event.entity.CreatureSpawnEvent;
import org.bukkit.event.entity.CreatureSpawnEvent.SpawnReason;
import org.bukkit.event.entity.EntityRegainHealthEvent.RegainReason;
import org.bukkit.event.entity.EntitySpawnEvent;
import org.bukkit.event.entity.ProjectileLaunchEvent;
import org.bukkit.event.inventory.InventoryType;
import org.bukkit.event.player.PlayerCommandPreprocessEvent;
import org.bukkit.event.player.PlayerTeleportEvent.TeleportCause;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.inventory.InventoryHolder;
import org.bukkit.inventory.InventoryView;
import org.bukkit.inventory.ItemStack;
import org.bukkit.tag.DamageTypeTags;
import org.mockbukkit.mockbukkit.MockBukkit;
import org.mockbukkit.mockbukkit.ServerMock;
import org.mockbukkit.mockbukkit.block.BlockMock;
import org.mockbukkit.mockbukkit.entity.ArrowMock;
import org.mockbukkit.mockbukkit.entity.CowMock;
import org.mockbukkit.mockbukkit.entity.EntityMock;
import org.mockbukkit.mockbukkit.entity.PlayerMock;
import org.mockbukkit.mockbukkit.entity.SlimeMock;
import org.mockbukkit.mockbukkit.entity.TextDisplayMock;
import org.mockbukkit.mockbukkit.entity.TridentMock;
import org.mockbukkit.mockbukkit.inventory.ChestInventoryMock;
import org.mockbukkit.mockbukkit.inventory.InventoryMock;
import org.mockbukkit.mockbukkit.inventory.ItemStackMock;
import org.mockbukkit.mockbukkit.inventory.SimpleInventoryViewMock;
import org.mockbukkit.mockbukkit.tags.TagRegistry;
import org.mockbukkit.mockbukkit.util.UnsafeValuesMock;
import org.mockbukkit.mockbukkit.world.Coordinate;
import org.mockbukkit.mockbukkit.world.WorldMock;

/** MockBukkit's mocks, with the methods that the plugin calls and that they leave unimplemented. */
@SuppressWarnings({"unchecked", "deprecation", "removal"}) // These come with what is extended.
final class Mocks {
    private Mocks() {}

    /** It is public so that {@link FoliaTest} can extend it. */
    public static class Server extends ServerMock {
        private final UnsafeValuesMock unsafe = new MockItems();

        /** What commands.yml holds. */
        final Map<String, String[]> aliases = new HashMap<>();

        boolean isStopping;

        @Override
        public Map<String, String[]> getCommandAliases() {
            return aliases;
        }

        @Override
        public MobGoals getMobGoals() {
            return MockMind.api();
        }

        @Override
        public boolean isStopping() {
            return isStopping;
        }

        @Override
        public <T extends Keyed> Iterable<Tag<T>> getTags(String registry, Class<T> type) {
            if (!registry.equals(DamageTypeTags.REGISTRY_DAMAGE_TYPES)) {
                return super.getTags(registry, type);
            }
            Collection<?> tags = hasDamageTags()
                    ? TagRegistry.valueOf("DAMAGE_TYPES").getTags().values()
                    : MockDamageTag.all();
            return (Iterable<Tag<T>>) tags;
        }

        @Override
        public <T extends Keyed> Tag<T> getTag(String registry, NamespacedKey key, Class<T> type) {
            if (hasDamageTags() || !registry.equals(DamageTypeTags.REGISTRY_DAMAGE_TYPES)) {
                Tag<T> own = super.getTag(registry, key, type);
                // Paper 26.2 must have its new tags of blocks and items, if only empty.
                boolean isNew = own == null && NewApiBridge.IS_USED && type == Material.class;
                return isNew ? (Tag<T>) createMaterialTag(key, registry) : own;
            }
            return (Tag<T>) MockDamageTag.all().stream()
                    .filter(tag -> tag.getKey().equals(key))
                    .findAny()
                    .orElse(null);
        }

        private static boolean hasDamageTags() {
            return Stream.of(TagRegistry.values()).anyMatch(it -> it.name().equals("DAMAGE_TYPES"));
        }

        @Override
        public String getMinecraftVersion() {
            return System.getProperty("paper.version").replaceFirst("(-R|\\.build).*", "");
        }

        /** A copy, so that an entity can be removed in its own tick. */
        @Override
        public Set<EntityMock> getEntities() {
            return Set.copyOf(super.getEntities());
        }

        @Override
        public UnsafeValuesMock getUnsafe() {
            return unsafe == null ? super.getUnsafe() : unsafe;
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
        private final Map<Coordinate, BlockMock> blocks = new HashMap<>();

        /** Those that were sent to anyone. */
        final List<Shown> particles = new ArrayList<>();

        World(String name) {
            super(Material.STONE, 63);
            setName(name);
            loadChunk(0, 0);
        }

        @Override
        public BlockMock getBlockAt(Coordinate at) {
            return blocks.computeIfAbsent(
                    at, absent -> new MockBlock(createBlock(at).getType(), new Location(this, at.x, at.y, at.z)));
        }

        @Override
        public List<org.bukkit.entity.Player> getPlayersSeeingChunk(int x, int z) {
            return getPlayers();
        }

        @Override
        public <T extends Entity> T createEntity(Location at, Class<T> type) {
            ServerMock server = MockBukkit.getMock();
            EntityMock entity = switch (type.getSimpleName()) {
                case "Cow" -> MockBody.create(Cow.class);
                case "Slime" -> MockBody.create(Slime.class);
                case "Arrow" -> new Arrow(server);
                case "TextDisplay" -> new Display(server);
                default -> {
                    EntityMock own = (EntityMock) super.createEntity(at, type);
                    yield own instanceof LivingEntity ? MockBody.create(own.getClass()) : own;
                }
            };
            entity.setLocation(at);
            return type.cast(entity);
        }

        /** A zombie that a plugin leaves to chance is always a baby here. */
        @Override
        public <T extends Entity> T spawn(
                Location at,
                Class<T> type,
                Consumer<? super T> prepare,
                SpawnReason reason,
                boolean randomize,
                boolean announce) {
            T entity = createEntity(at, type);
            if (randomize && reason == SpawnReason.CUSTOM && entity instanceof Zombie zombie) {
                zombie.setBaby();
            }
            if (prepare != null) {
                prepare.accept(entity);
            }
            admit(entity, reason);
            return entity;
        }

        /** As in Paper, the event comes before the entity is in the world, and a cancelled one goes with no event. */
        void admit(Entity entity, SpawnReason reason) {
            if (entity.isDead()) {
                return;
            }
            var event = switch (entity) {
                case LivingEntity mob -> new CreatureSpawnEvent(mob, reason);
                case Projectile shot -> new ProjectileLaunchEvent(shot);
                default -> new EntitySpawnEvent(entity);
            };
            if (event.callEvent()) {
                MockBukkit.getMock().registerEntity((EntityMock) entity);
                new EntityAddToWorldEvent(entity, this).callEvent();
            } else {
                MockBody.discard(entity, null);
            }
        }

        @Override
        public boolean createExplosion(Entity source, Location at, float power, boolean fire, boolean breaksBlocks) {
            MockGame.explode(source, at, power);
            return true;
        }

        @Override
        public <T> void spawnParticle(
                Particle particle,
                List<org.bukkit.entity.Player> to,
                org.bukkit.entity.Player from,
                double x,
                double y,
                double z,
                int count,
                double spreadX,
                double spreadY,
                double spreadZ,
                double extra,
                T data,
                boolean force) {
            if (particle.getDataType() != Void.class && !particle.getDataType().isInstance(data)) {
                throw new IllegalArgumentException("missing required data " + particle.getDataType());
            }
            if (to != null && to.isEmpty()) {
                return;
            }
            particles.add(new Shown(count, data, force));
            show("particles", count);
            show("particle_places", List.of(x, y, z));
            show("particle_motions", List.of(spreadX, spreadY, spreadZ, extra));
            if (data instanceof Particle.DustOptions dust) {
                show("particle_data", List.of(dust.getColor().asRGB(), dust.getSize()));
            } else if (data instanceof BlockData block) {
                show("particle_data", Convert.id(block.getMaterial()));
            }
        }

        void show(String sort, Object what) {
            getPlayers().forEach(player -> ((Player) player).client.accept(sort, what));
        }
    }

    record Shown(int count, Object data, boolean isForced) {}

    static final class Player extends PlayerMock {
        /** Hears what a client would be sent, as {@link PaperDriver#shown} takes it. */
        BiConsumer<String, Object> client = (sort, what) -> {};

        Sound lastSound;

        private final Map<Integer, ItemStack> sent = new HashMap<>();
        private final Map<Material, Integer> cooldownEnds = new EnumMap<>(Material.class);
        private final Queue<Component> chat = new ArrayDeque<>();
        private float lastHurt;

        Player(ServerMock server, String name) {
            super(server, name);
            attributes.put(Attribute.MAX_ABSORPTION, new MockAttribute(Attribute.MAX_ABSORPTION, 0));
            MockAttribute.complete(this);
        }

        @Override
        public AttributeInstance getAttribute(Attribute attribute) {
            return attributes.get(attribute);
        }

        @Override
        public String getScoreboardEntryName() {
            return getName();
        }

        @Override
        public void setCooldown(Material item, int ticks) {
            cooldownEnds.put(item, getServer().getCurrentTick() + ticks);
        }

        @Override
        public boolean hasCooldown(Material item) {
            return cooldownEnds.getOrDefault(item, 0) > getServer().getCurrentTick();
        }

        @Override
        public int getActiveItemRemainingTime() {
            return 0;
        }

        @Override
        public void setActiveItemRemainingTime(int ticks) {}

        /** Paper notices a changed slot when it next sends the inventory to the client. */
        @Override
        public void tick() {
            super.tick();
            for (int slot = 0; slot < getInventory().getSize(); slot++) {
                ItemStack now = Objects.requireNonNullElse(getInventory().getItem(slot), ItemStack.empty())
                        .clone();
                ItemStack before = Objects.requireNonNullElse(sent.put(slot, now), ItemStack.empty());
                if (!now.equals(before)) {
                    new PlayerInventorySlotChangeEvent(this, slot, before, now).callEvent();
                }
            }
        }

        @Override
        public InventoryView getOpenInventory() {
            InventoryView view = super.getOpenInventory();
            return view.getType() != InventoryType.CRAFTING
                    ? view
                    : new SimpleInventoryViewMock(this, null, getInventory(), InventoryType.CRAFTING) {
                        @Override
                        public int convertSlot(int slot) {
                            return slot;
                        }
                    };
        }

        @Override
        public void chat(String line) {
            if (new PlayerCommandPreprocessEvent(this, line).callEvent()) {
                getServer().getCommandMap().dispatch(this, line.substring(1));
            }
        }

        @Override
        public void sendMessage(Component message) {
            chat.add(message);
            client.accept("chat", Components.plain(message));
        }

        /** MockBukkit's own queue gets nothing from Adventure 5. */
        @Override
        public Component nextComponentMessage() {
            return chat.isEmpty() ? super.nextComponentMessage() : chat.poll();
        }

        @Override
        public void sendActionBar(Component message) {
            client.accept("action_bar", Components.plain(message));
        }

        @Override
        public <T> void sendTitlePart(TitlePart<T> part, T value) {
            if (value instanceof Title.Times times) {
                client.accept(
                        "title_times",
                        Stream.of(times.fadeIn(), times.stay(), times.fadeOut())
                                .map(time -> time.toMillis() / Ticks.SINGLE_TICK_DURATION_MS)
                                .toList());
            } else {
                client.accept(part.equals(TitlePart.TITLE) ? "title" : "subtitle", Components.plain((Component) value));
            }
        }

        @Override
        public void sendBlockChange(Location at, BlockData block) {
            client.accept("blocks", Convert.id(block.getMaterial()));
        }

        @Override
        public void playSound(Sound sound, double x, double y, double z) {
            lastSound = sound;
            client.accept("sounds", sound.name().asString());
        }

        @Override
        public boolean isOnGround() {
            return getLocation().subtract(0, 0.01, 0).getBlock().isSolid();
        }

        @Override
        public void startUsingItem(EquipmentSlot hand) {
            setBlocking(getInventory().getItem(hand).getType() == Material.SHIELD);
        }

        @Override
        public void clearActiveItem() {
            setBlocking(false);
        }

        @Override
        public boolean canUseEquipmentSlot(EquipmentSlot slot) {
            return slot != EquipmentSlot.BODY;
        }

        @Override
        public void damage(double amount, DamageSource source) {
            MockGame.damage(this, amount, source);
        }

        @Override
        public void heal(double amount, RegainReason reason) {
            MockGame.heal(this, amount, reason);
        }

        @Override
        public double getLastDamage() {
            return lastHurt;
        }

        @Override
        public void setLastDamage(double damage) {
            lastHurt = (float) damage;
        }
    }

    /** It is public so that {@link MockBody} can extend it. */
    public static class Cow extends CowMock {
        public Cow(ServerMock server, UUID id) {
            super(server, id);
            getAttribute(Attribute.MAX_HEALTH).setBaseValue(10);
            setHealth(10);
        }

        @Override
        public void tick() {
            super.tick();
            if (hasAI()) {
                MockGame.slide(this);
            }
        }

        /** As in Paper before 1.21.10. MockBukkit's never moves a mob that is ridden. */
        @Override
        public boolean teleport(Location to, TeleportCause cause, TeleportFlag... flags) {
            if (!isEmpty() && List.of(flags).contains(TeleportFlag.EntityState.RETAIN_PASSENGERS)) {
                setLocation(to);
                return true;
            }
            return super.teleport(to, cause, flags);
        }
    }

    public static class Slime extends SlimeMock {
        public Slime(ServerMock server, UUID id) {
            super(server, id);
        }

        @Override
        public double getWidth() {
            return 0.52 * getSize();
        }

        @Override
        public double getHeight() {
            return getWidth();
        }
    }

    /** MockBukkit's items lack their kind's components, and lose any others when they are copied. */
    static final class Totem extends ItemStackMock {
        Totem() {
            super(Material.TOTEM_OF_UNDYING);
        }

        @Override
        public boolean hasData(DataComponentType type) {
            return type.equals(DataComponentTypes.DEATH_PROTECTION);
        }

        @Override
        public ItemStack clone() {
            return new Totem();
        }
    }

    static final class Arrow extends ArrowMock {
        private ItemStack weapon;

        Arrow(ServerMock server) {
            super(server, UUID.randomUUID());
        }

        @Override
        public void tick() {
            MockGame.fly(this);
        }

        @Override
        public ItemStack getWeapon() {
            return weapon;
        }

        @Override
        public void setWeapon(ItemStack bow) {
            weapon = bow;
        }

        @Override
        public ItemStack getItemStack() {
            return ItemStack.of(Material.ARROW);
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
