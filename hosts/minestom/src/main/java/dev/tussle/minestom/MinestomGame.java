package dev.tussle.minestom;

import com.google.gson.JsonObject;
import dev.tussle.Details.ItemDetail;
import dev.tussle.Item;
import dev.tussle.Vector;
import dev.tussle.adapter.Components;
import dev.tussle.adapter.Facts;
import dev.tussle.adapter.Game;
import dev.tussle.adapter.Names;
import dev.tussle.adapter.Owner;
import dev.tussle.adapter.Properties;
import dev.tussle.adapter.Terrain;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import net.kyori.adventure.audience.Audience;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.attribute.AttributeInstance;
import net.minestom.server.entity.metadata.animal.tameable.TameableAnimalMeta;
import net.minestom.server.instance.EntityTracker;
import net.minestom.server.instance.Instance;
import net.minestom.server.item.ItemStack;
import net.minestom.server.registry.Registry;
import net.minestom.server.tag.Tag;
import org.jspecify.annotations.Nullable;

/** Reads Minestom's instances and entities. */
final class MinestomGame implements Game<Instance, Entity> {
    /** Where an entity's tags are, since Minestom has no scoreboard tags. */
    static final Tag<List<String>> TAGS = Tag.String("tussle:tags").list().defaultValue(List.of());

    /** Nobody gets hungry in Minestom itself. This stops MinestomPvP's hunger, and a server with its own can read it. */
    static final Tag<Boolean> NO_HUNGER = Tag.Boolean("tussle:no_hunger").defaultValue(false);

    /** Minestom has no permissions by name, so this operator level holds them all. */
    static final int OPERATOR_LEVEL = 2;

    /** Minestom knows only the names of players who are online, so a pet remembers its tamer's. */
    private static final Tag<String> TAMER_NAME = Tag.String("tussle:tamer_name");

    /** An entity's own attribute, which lasts as long as it does. Minestom's search for one builds a name each time. */
    private static final Tag<AttributeInstance> MAX_HEALTH = Tag.Transient("tussle:max_health");

    /** Minestom returns a set up to 26.1 and a list after it, so no compiled call suits both. */
    private static final Method GET_PASSENGERS = Arrays.stream(Entity.class.getMethods())
            .filter(method -> method.getName().equals("getPassengers"))
            .findAny()
            .orElseThrow();

    @Override
    public JsonObject facts() {
        return new Facts()
                .damageTypes(tagsByMember(MinecraftServer.getDamageTypeRegistry()))
                .toJson();
    }

    @Override
    public String difficulty(Instance world) {
        return Names.of(MinecraftServer.getDifficulty());
    }

    @Override
    public boolean savesMobs() {
        return false;
    }

    @Override
    public boolean isLoaded(Instance world, Vector position) {
        return world.isChunkLoaded(Convert.pos(position));
    }

    @Override
    public Terrain<Instance> terrain() {
        return new MinestomTerrain();
    }

    @Override
    public Collection<Entity> entities(Instance world) {
        return living(world.getEntities());
    }

    @Override
    public Collection<Entity> nearby(Entity entity, double radius) {
        Instance world = entity.getInstance();
        return world == null ? List.of() : living(world.getNearbyEntities(entity.getPosition(), radius));
    }

    @Override
    public Collection<Player> nearbyPlayers(Entity entity, double radius) {
        return playersNear(entity, radius);
    }

    /** Minestom's own search looks through nine chunks as soon as the radius crosses a border. */
    @Override
    public Collection<Entity> near(Instance world, Vector centre, double radius) {
        Pos at = Convert.pos(centre);
        Pos min = at.sub(radius);
        Pos max = at.add(radius);
        List<Entity> found = new ArrayList<>();
        for (int x = min.chunkX(); x <= max.chunkX(); x++) {
            for (int z = min.chunkZ(); z <= max.chunkZ(); z++) {
                if (!world.isChunkLoaded(x, z)) {
                    continue;
                }
                for (Entity entity : world.getEntityTracker().chunkEntities(x, z, EntityTracker.Target.ENTITIES)) {
                    if (entity instanceof LivingEntity living
                            && living.getDistanceSquared(at) <= radius * radius
                            && !living.isDead()) {
                        found.add(entity);
                    }
                }
            }
        }
        return found;
    }

    static List<Player> playersNear(Entity entity, double radius) {
        Instance world = entity.getInstance();
        List<Player> players = new ArrayList<>();
        if (world != null) {
            world.getEntityTracker()
                    .nearbyEntities(entity.getPosition(), radius, EntityTracker.Target.PLAYERS, players::add);
        }
        return players;
    }

    @Override
    public Collection<Player> players(Instance world) {
        return world.getPlayers();
    }

    @Override
    public @Nullable Entity find(UUID id) {
        for (Instance world : MinecraftServer.getInstanceManager().getInstances()) {
            Entity entity = world.getEntityByUuid(id);
            if (entity != null) {
                return entity instanceof Player || !isDead(entity) ? entity : null;
            }
        }
        return null;
    }

    @Override
    public UUID id(Entity entity) {
        return entity.getUuid();
    }

    @Override
    public @Nullable Instance world(Entity entity) {
        return entity.getInstance();
    }

    @Override
    public Vector position(Entity entity) {
        return Convert.vector(entity.getPosition());
    }

    @Override
    public boolean isPlayer(Entity entity) {
        return entity instanceof Player;
    }

    @Override
    public boolean hasPermission(Entity player, String permission) {
        return ((Player) player).getPermissionLevel() >= OPERATOR_LEVEL;
    }

    @Override
    public Collection<String> permissions(Entity player) {
        return List.of();
    }

    @Override
    public Audience audience(Entity player) {
        return (Player) player;
    }

    @Override
    public String kind(Entity entity) {
        return Convert.kind(entity);
    }

    @Override
    public boolean isLiving(Entity entity) {
        return entity instanceof LivingEntity;
    }

    @Override
    public double health(Entity entity) {
        return Math.max(0, ((LivingEntity) entity).getHealth());
    }

    @Override
    public double maxHealth(Entity entity) {
        AttributeInstance maximum = entity.getTag(MAX_HEALTH);
        if (maximum == null) {
            maximum = ((LivingEntity) entity).getAttribute(Attribute.MAX_HEALTH);
            entity.setTag(MAX_HEALTH, maximum);
        }
        return maximum.getValue();
    }

    @Override
    public double width(Entity entity) {
        return entity.getBoundingBox().width();
    }

    @Override
    public double height(Entity entity) {
        return entity.getBoundingBox().height();
    }

    @Override
    public double eyeHeight(Entity entity) {
        // A disguise, or a slime's size, can put the eyes of its entity type outside its body.
        return Math.min(entity.getEyeHeight(), 0.9 * height(entity));
    }

    @Override
    public boolean canBeAttacked(Entity living) {
        return isAttackable(living);
    }

    static boolean isAttackable(Entity entity) {
        return !isDead(entity)
                && (entity instanceof Player player
                        ? player.getGameMode() != GameMode.CREATIVE && player.getGameMode() != GameMode.SPECTATOR
                        : !Disguises.realType(entity).equals(EntityType.ARMOR_STAND));
    }

    @Override
    public boolean isHostile(Entity entity) {
        return MinestomProperties.isHostile(entity);
    }

    @Override
    public double followRange(Entity mob) {
        return mob instanceof LivingEntity living ? living.getAttributeValue(Attribute.FOLLOW_RANGE) : 0;
    }

    @Override
    public @Nullable Entity target(Entity mob) {
        return mob instanceof EntityCreature creature ? creature.getTarget() : null;
    }

    @Override
    public void saveWith(Entity mob, String key, String text) {
        mob.setTag(Tag.String("tussle:" + key), text);
    }

    @Override
    public @Nullable String savedWith(Entity mob, String key) {
        return mob.getTag(Tag.String("tussle:" + key));
    }

    @Override
    public Collection<String> tags(Entity entity) {
        return entity.getTag(TAGS);
    }

    @Override
    public @Nullable String name(Entity entity) {
        return entity instanceof Player player ? player.getUsername() : Components.plain(Disguises.name(entity));
    }

    @Override
    public Properties<Entity> properties() {
        return MinestomProperties.all(tagsByMember(EntityType.staticRegistry()));
    }

    @Override
    public @Nullable Item equipment(Entity entity, String slot, ItemDetail detail) {
        ItemStack stack =
                entity instanceof LivingEntity living ? living.getEquipment(Convert.SLOTS.get(slot)) : ItemStack.AIR;
        return stack.isAir() ? null : Convert.item(stack, detail);
    }

    @Override
    public void forEachRelated(Entity entity, BiConsumer<String, @Nullable Entity> related) {
        if (entity instanceof EntityCreature creature) {
            related.accept("target", creature.getTarget());
        }
        related.accept("vehicle", entity.getVehicle());
        if (entity.hasPassenger()) {
            passengers(entity).forEach(passenger -> related.accept("passenger", passenger));
        }
    }

    @Override
    public @Nullable Owner tamer(Entity entity) {
        UUID id = Disguises.realMeta(entity) instanceof TameableAnimalMeta pet ? pet.getOwner() : null;
        if (id == null) {
            return null;
        }
        if (find(id) instanceof Player online) {
            entity.setTag(TAMER_NAME, online.getUsername());
        }
        return Owner.player(id, entity.getTag(TAMER_NAME));
    }

    @Override
    public @Nullable String playerName(Entity entity) {
        return entity instanceof Player player ? player.getUsername() : null;
    }

    @Override
    public Collection<String> commandNames(String name) {
        Command command = MinecraftServer.getCommandManager().getCommand(name);
        return command == null ? List.of() : List.of(command.getNames());
    }

    @SuppressWarnings("unchecked")
    private static Collection<Entity> passengers(Entity vehicle) {
        try {
            return (Collection<Entity>) GET_PASSENGERS.invoke(vehicle);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static List<Entity> living(Collection<Entity> entities) {
        return entities.stream()
                .filter(entity -> entity instanceof Player || (entity instanceof LivingEntity && !isDead(entity)))
                .toList();
    }

    private static boolean isDead(Entity entity) {
        return entity instanceof LivingEntity living && living.isDead();
    }

    private static <T> Map<String, List<String>> tagsByMember(Registry<T> registry) {
        Map<String, List<String>> tags = new HashMap<>();
        registry.keys().forEach(member -> tags.put(member.name(), new ArrayList<>()));
        for (var tag : registry.tags()) {
            tag.forEach(member -> tags.computeIfAbsent(member.name(), _ -> new ArrayList<>())
                    .add(tag.key().key().asString()));
        }
        return tags;
    }
}
