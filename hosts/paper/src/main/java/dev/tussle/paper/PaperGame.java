package dev.tussle.paper;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.gson.JsonObject;
import dev.tussle.Details.ItemDetail;
import dev.tussle.Item;
import dev.tussle.Vector;
import dev.tussle.adapter.Components;
import dev.tussle.adapter.Game;
import dev.tussle.adapter.Names;
import dev.tussle.adapter.Owner;
import dev.tussle.adapter.Properties;
import dev.tussle.adapter.Terrain;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import net.kyori.adventure.audience.Audience;
import org.bukkit.Bukkit;
import org.bukkit.Location;
import org.bukkit.NamespacedKey;
import org.bukkit.World;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.entity.ArmorStand;
import org.bukkit.entity.Enemy;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Player;
import org.bukkit.entity.Projectile;
import org.bukkit.entity.Tameable;
import org.bukkit.inventory.EntityEquipment;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.inventory.ItemStack;
import org.bukkit.permissions.PermissionAttachmentInfo;
import org.bukkit.persistence.PersistentDataType;
import org.jspecify.annotations.Nullable;

/** Reads Paper's worlds and entities. */
final class PaperGame implements Game<World, Entity> {
    private static final NamespacedKey LINEAGE = SavedData.key("lineage");

    /** Paper reads an offline player's name from disk. */
    private final LoadingCache<UUID, Owner> tamers = CacheBuilder.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(10))
            .build(CacheLoader.from(
                    id -> Owner.player(id, Bukkit.getOfflinePlayer(id).getName())));

    private final CommandNames commandNames = new CommandNames();
    private final Hunger hunger;

    PaperGame(Hunger hunger) {
        this.hunger = hunger;
    }

    static ItemStack stack(LivingEntity entity, EquipmentSlot slot) {
        EntityEquipment equipment = entity.getEquipment();
        return equipment != null && entity.canUseEquipmentSlot(slot) ? equipment.getItem(slot) : ItemStack.empty();
    }

    static double fullHealth(LivingEntity entity) {
        AttributeInstance maximum = entity.getAttribute(Attribute.MAX_HEALTH);
        return maximum == null ? entity.getHealth() : maximum.getValue();
    }

    static boolean isAttackable(Entity entity) {
        return entity instanceof LivingEntity
                && !entity.isDead()
                && !(entity instanceof ArmorStand)
                && !(entity instanceof Player player && player.getGameMode().isInvulnerable());
    }

    @Override
    public JsonObject facts() {
        return PaperFacts.gather();
    }

    @Override
    public String difficulty(World world) {
        return Names.of(world.getDifficulty());
    }

    @Override
    public boolean savesMobs() {
        return true;
    }

    @Override
    public boolean isLoaded(World world, Vector position) {
        return Convert.isLoaded(world, position);
    }

    @Override
    public Collection<LivingEntity> entities(World world) {
        // The list of living entities lacks a player who is dead.
        Stream<LivingEntity> mobs = world.getLivingEntities().stream().filter(mob -> !isPlayer(mob) && !mob.isDead());
        return Stream.concat(world.getPlayers().stream(), mobs).toList();
    }

    @Override
    public Collection<LivingEntity> nearby(Entity entity, double radius) {
        return entity.getWorld().getNearbyLivingEntities(entity.getLocation(), radius, other -> !other.isDead());
    }

    @Override
    public Collection<LivingEntity> near(World world, Vector centre, double radius) {
        return world.getNearbyLivingEntities(Convert.location(world, centre), radius, other -> !other.isDead());
    }

    @Override
    public Terrain<World> terrain() {
        return new PaperTerrain();
    }

    @Override
    public Collection<Player> nearbyPlayers(Entity entity, double radius) {
        // Paper's own search would look at every mob in a pen.
        List<Player> players = new ArrayList<>();
        Location centre = entity.getLocation();
        Location at = centre.clone();
        for (Player player : entity.getWorld().getPlayers()) {
            if (player.getLocation(at).distanceSquared(centre) <= (radius + 1) * (radius + 1) && isListed(player)) {
                players.add(player);
            }
        }
        return players;
    }

    @Override
    public boolean isListed(Entity player) {
        return !player.isDead();
    }

    @Override
    public Collection<Player> players(World world) {
        return world.getPlayers();
    }

    @Override
    public @Nullable Entity find(UUID id) {
        Player player = Bukkit.getPlayer(id);
        Entity entity = player != null ? player : Bukkit.getEntity(id);
        return entity != null && isPresent(entity) ? entity : null;
    }

    @Override
    public UUID id(Entity entity) {
        return entity.getUniqueId();
    }

    @Override
    public World world(Entity entity) {
        return entity.getWorld();
    }

    @Override
    public Vector position(Entity entity) {
        return Convert.vector(entity.getLocation());
    }

    @Override
    public boolean isPlayer(Entity entity) {
        return entity instanceof Player;
    }

    @Override
    public boolean hasPermission(Entity player, String permission) {
        return player.hasPermission(permission);
    }

    @Override
    public Collection<String> permissions(Entity player) {
        return player.getEffectivePermissions().stream()
                .filter(PermissionAttachmentInfo::getValue)
                .map(PermissionAttachmentInfo::getPermission)
                .toList();
    }

    @Override
    public Audience audience(Entity player) {
        return player;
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
        return ((LivingEntity) entity).getHealth();
    }

    @Override
    public double maxHealth(Entity entity) {
        return fullHealth((LivingEntity) entity);
    }

    @Override
    public double width(Entity entity) {
        return entity.getWidth();
    }

    @Override
    public double height(Entity entity) {
        return entity.getHeight();
    }

    @Override
    public double eyeHeight(Entity entity) {
        return entity instanceof LivingEntity living ? living.getEyeHeight() : entity.getHeight();
    }

    @Override
    public boolean canBeAttacked(Entity entity) {
        return isAttackable(entity);
    }

    @Override
    public boolean isHostile(Entity entity) {
        return entity instanceof Enemy;
    }

    @Override
    public double followRange(Entity entity) {
        AttributeInstance range = entity instanceof Mob mob ? mob.getAttribute(Attribute.FOLLOW_RANGE) : null;
        return range == null ? Game.super.followRange(entity) : range.getValue();
    }

    @Override
    public @Nullable Entity target(Entity entity) {
        return entity instanceof Mob mob ? mob.getTarget() : null;
    }

    @Override
    public Collection<String> tags(Entity entity) {
        return entity.getScoreboardTags();
    }

    @Override
    public @Nullable String name(Entity entity) {
        return entity instanceof Player ? entity.getName() : Components.plain(entity.customName());
    }

    @Override
    public Properties<Entity> properties() {
        return PaperProperties.all(hunger);
    }

    @Override
    public @Nullable Item equipment(Entity entity, String slot, ItemDetail detail) {
        ItemStack stack = entity instanceof LivingEntity living ? stack(living, Convert.SLOTS.get(slot)) : null;
        return stack == null || stack.isEmpty() ? null : Convert.item(stack, detail);
    }

    @Override
    public void forEachRelated(Entity entity, BiConsumer<String, @Nullable Entity> related) {
        if (entity instanceof Mob mob) {
            related.accept("target", mob.getTarget());
        }
        if (entity instanceof Projectile projectile && projectile.getShooter() instanceof Entity shooter) {
            related.accept("owner", shooter);
        }
        related.accept("vehicle", entity.getVehicle());
        entity.getPassengers().forEach(passenger -> related.accept("passenger", passenger));
    }

    @Override
    public @Nullable Owner tamer(Entity entity) {
        UUID id = entity instanceof Tameable pet ? pet.getOwnerUniqueId() : null;
        return id == null ? null : tamers.getUnchecked(id);
    }

    @Override
    public @Nullable String playerName(Entity entity) {
        return entity instanceof Player ? entity.getName() : null;
    }

    @Override
    public void saveLineage(Entity mob, String lineage) {
        mob.getPersistentDataContainer().set(LINEAGE, PersistentDataType.STRING, lineage);
    }

    @Override
    public @Nullable String savedLineage(Entity entity) {
        return SavedData.get(entity, LINEAGE, PersistentDataType.STRING);
    }

    @Override
    public void saveWith(Entity mob, String key, String text) {
        mob.getPersistentDataContainer().set(SavedData.key(key), PersistentDataType.STRING, text);
    }

    @Override
    public @Nullable String savedWith(Entity mob, String key) {
        return mob.getPersistentDataContainer().isEmpty()
                ? null
                : SavedData.get(mob, SavedData.key(key), PersistentDataType.STRING);
    }

    @Override
    public Collection<String> commandNames(String name) {
        return commandNames.of(name);
    }

    /** A dead player is still online, and a dead mob is only its animation. */
    private static boolean isPresent(Entity entity) {
        return entity instanceof Player || !entity.isDead();
    }
}
