package dev.tussle.paper;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import dev.tussle.adapter.Components;
import dev.tussle.adapter.Conformance;
import io.papermc.paper.event.entity.EntityKnockbackEvent;
import io.papermc.paper.registry.RegistryAccess;
import io.papermc.paper.registry.RegistryKey;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import me.libraryaddict.disguise.DisguiseAPI;
import me.libraryaddict.disguise.disguisetypes.Disguise;
import net.kyori.adventure.bossbar.BossBar;
import org.bukkit.Bukkit;
import org.bukkit.Difficulty;
import org.bukkit.GameMode;
import org.bukkit.GameRule;
import org.bukkit.Location;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.World;
import org.bukkit.attribute.Attribute;
import org.bukkit.block.BlockFace;
import org.bukkit.command.Command;
import org.bukkit.command.CommandSender;
import org.bukkit.damage.DamageSource;
import org.bukkit.entity.Ageable;
import org.bukkit.entity.Cow;
import org.bukkit.entity.Entity;
import org.bukkit.entity.ExperienceOrb;
import org.bukkit.entity.Item;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Pig;
import org.bukkit.entity.Player;
import org.bukkit.entity.Projectile;
import org.bukkit.entity.TextDisplay;
import org.bukkit.event.Event;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.block.Action;
import org.bukkit.event.entity.EntitySpawnEvent;
import org.bukkit.event.entity.EntityTransformEvent;
import org.bukkit.event.inventory.InventoryType;
import org.bukkit.event.player.PlayerInteractEntityEvent;
import org.bukkit.event.player.PlayerInteractEvent;
import org.bukkit.event.player.PlayerJoinEvent;
import org.bukkit.event.player.PlayerQuitEvent;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.inventory.Inventory;
import org.bukkit.inventory.ItemStack;
import org.bukkit.potion.PotionEffect;
import org.bukkit.util.Vector;

/**
 * Plays the conformance suite with Paper's API alone, in MockBukkit or in a real server. The player's client is the
 * caller's: it connects and disconnects when asked, and passes what it is shown to {@link #shown}.
 */
@SuppressWarnings("removal") // Only the old constants for game rules are in every version.
final class PaperDriver implements Conformance.Driver, Listener {
    private final Conformance suite;
    private final TusslePlugin tussle;
    private final World world;
    private final Runnable connect;
    private final Runnable disconnect;
    private final Map<String, LivingEntity> cast = new ConcurrentHashMap<>();
    private Player player;
    private Location entrance;
    private boolean awaitsClient;

    PaperDriver(TusslePlugin tussle, World world, Runnable connect, Runnable disconnect) throws IOException {
        this.suite = new Conformance(tussle.getDataFolder().toPath(), this);
        this.tussle = tussle;
        this.world = world;
        this.connect = connect;
        this.disconnect = disconnect;
        world.setDifficulty(Difficulty.NORMAL);
        world.setGameRule(GameRule.NATURAL_REGENERATION, false);
        world.setGameRule(GameRule.DO_DAYLIGHT_CYCLE, false);
        world.setGameRule(GameRule.DO_MOB_SPAWNING, false);
        world.setGameRule(GameRule.MAX_ENTITY_CRAMMING, 0);
        Bukkit.getPluginManager().registerEvents(this, tussle);
        Bukkit.getCommandMap().register("driver", new Command("pay") {
            @Override
            public boolean execute(CommandSender sender, String label, String[] args) {
                suite.note("world.paid", String.join(" ", args));
                return true;
            }
        });
    }

    /** Call this once a tick, until it returns true. */
    boolean tick() {
        return !awaitsClient && suite.tick();
    }

    /** The client was shown something of a sort that steps read, such as chat. A flinch has an entity's id. */
    void shown(String sort, Object what) {
        if (sort.equals("flinched")) {
            cast.forEach((name, entity) -> {
                if (entity.getEntityId() == ((Number) what).intValue()) {
                    suite.note(name + ".flinched", true);
                }
            });
        } else {
            suite.note("player." + sort, what);
        }
    }

    @EventHandler(priority = EventPriority.LOWEST)
    void onJoin(PlayerJoinEvent event) {
        player = event.getPlayer();
        player.teleport(entrance);
        cast.put("player", player);
        awaitsClient = false;
    }

    @EventHandler
    void onQuit(PlayerQuitEvent event) {
        awaitsClient = false;
    }

    @EventHandler
    void onCustom(TussleCustomEvent event) {
        if (event.world().equals(world)) {
            suite.heard(event.name(), event.data(), name(event.entity()), name(event.attacker()));
        }
    }

    @EventHandler
    void onSpawn(EntitySpawnEvent event) {
        if (event.getEntity() instanceof Item item) {
            suite.note("world.drops", stack(item.getItemStack()));
        } else if (event.getEntity() instanceof ExperienceOrb orb) {
            suite.note("world.experience", orb.getExperience());
        } else if (event.getEntity() instanceof Mob mob) {
            Bukkit.getMobGoals().removeAllGoals(mob);
        }
    }

    /** Everyone is to stand still when they are hit. */
    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    void onKnockback(EntityKnockbackEvent event) {
        suite.note(name(event.getEntity()) + ".pushed", true);
        event.setCancelled(true);
    }

    @Override
    public void setDifficulty(String difficulty) {
        world.setDifficulty(Difficulty.valueOf(difficulty.toUpperCase(Locale.ROOT)));
    }

    @Override
    @SuppressWarnings("deprecation") // The game soon undoes setSwimming, and so does the suite.
    public Runnable set(String who, String name, JsonElement value) {
        LivingEntity entity = cast.get(who);
        return switch (name) {
            case "yaw" -> flag(on -> entity.setRotation(on ? value.getAsFloat() : 0, 0));
            case "pitch" ->
                flag(on -> {
                    Location turned = entity.getLocation();
                    turned.setPitch(on ? value.getAsFloat() : 0);
                    entity.teleport(turned);
                });
            case "velocity" -> {
                double[] axes = new Gson().fromJson(value, double[].class);
                yield flag(on -> entity.setVelocity(on ? new Vector(axes[0], axes[1], axes[2]) : new Vector()));
            }
            case "fall_distance" -> flag(on -> entity.setFallDistance(on ? value.getAsFloat() : 0));
            case "baby" -> flag(on -> ((Ageable) entity).setAge(on ? -24_000 : 0));
            case "in_water" -> flag(on -> entity.getLocation().getBlock().setType(on ? Material.WATER : Material.AIR));
            case "absorption" ->
                flag(on -> {
                    if (player.getAttribute(Attribute.MAX_ABSORPTION) != null) {
                        player.getAttribute(Attribute.MAX_ABSORPTION).setBaseValue(value.getAsDouble());
                    }
                    player.setAbsorptionAmount(on ? value.getAsDouble() : 0);
                });
            case "game_mode" -> flag(on -> player.setGameMode(on ? GameMode.CREATIVE : GameMode.SURVIVAL));
            case "permission_level" -> flag(player::setOp);
            // The player is standing on the floor already.
            case "on_ground" -> () -> {};
            case "sneaking" -> flag(player::setSneaking);
            case "sprinting" -> flag(player::setSprinting);
            case "swimming" -> flag(player::setSwimming);
            case "fall_flying" -> flag(player::setGliding);
            case "flying" ->
                flag(on -> {
                    player.setAllowFlight(on);
                    player.setFlying(on);
                });
            case "blocking" -> {
                player.startUsingItem(EquipmentSlot.OFF_HAND);
                // A shield blocks only once it has been up for a few ticks.
                player.setActiveItemRemainingTime(player.getActiveItemRemainingTime() / 2);
                yield player::clearActiveItem;
            }
            case "vehicle" -> ride(entity, cast.get(value.getAsString()));
            case "passenger" -> ride(cast.get(value.getAsString()), entity);
            default -> throw new IllegalArgumentException(name);
        };
    }

    @Override
    public void sendCustom(String name, JsonElement data, String entity, String attacker) {
        tussle.sendCustom(world, name, data, cast.get(entity), cast.get(attacker));
    }

    @Override
    public void act(Conformance.Step step) {
        LivingEntity who = cast.get(step.who());
        LivingEntity by = cast.get(step.by());
        Location at = new Location(
                world, step.at().get(0), step.at().get(1), step.at().get(2));
        switch (step.action()) {
            case "join", "leave" -> {
                entrance = at;
                awaitsClient = true;
                (step.action().equals("join") ? connect : disconnect).run();
            }
            case "spawn" -> cast.put(step.who(), (LivingEntity) world.spawn(at, kind(step.kind()), false, null));
            case "crowd" -> {
                for (int count = 0; count < step.amount(); count++) {
                    world.spawn(at, Pig.class, false, pig -> pig.setAI(false));
                }
            }
            case "convert" -> cast.put(step.who(), convert(who, kind(step.kind())));
            case "remove" -> who.remove();
            case "hit" -> {
                var types = RegistryAccess.registryAccess().getRegistry(RegistryKey.DAMAGE_TYPE);
                var source = DamageSource.builder(types.get(NamespacedKey.fromString(step.type())));
                if (by != null) {
                    source.withCausingEntity(by)
                            .withDirectEntity(
                                    step.projectile().isEmpty()
                                            ? by
                                            : world.createEntity(who.getLocation(), kind(step.projectile())));
                }
                who.setNoDamageTicks(0);
                who.damage(step.amount(), source.build());
                who.setNoDamageTicks(0);
            }
            case "heal" -> who.heal(step.amount());
            case "give" -> player.getInventory().setItemInMainHand(ItemStack.of(Material.matchMaterial(step.item())));
            case "command" -> {
                if (by == null) {
                    Bukkit.dispatchCommand(Bukkit.getConsoleSender(), step.line());
                } else {
                    player.chat(step.line());
                }
            }
            case "interact" -> noteIf(new PlayerInteractEntityEvent(player, who).callEvent(), step);
            case "use" -> {
                ItemStack held = player.getInventory().getItemInMainHand();
                var click = new PlayerInteractEvent(player, Action.RIGHT_CLICK_AIR, held, null, BlockFace.SELF);
                click.callEvent();
                noteIf(click.useItemInHand() != Event.Result.DENY, step);
            }
            case "shoot" -> {
                Projectile shot =
                        who.launchProjectile(kind(step.projectile()).asSubclass(Projectile.class), new Vector(0, 1, 0));
                noteIf(shot.isValid(), step);
                shot.remove();
            }
            case "place" -> at.getBlock().setType(Material.matchMaterial(step.kind()));
            case "time" -> world.setTime((long) step.amount());
            case "weather" -> world.setStorm(step.kind().equals("rain"));
            default -> throw new IllegalArgumentException(step.action());
        }
    }

    private void noteIf(boolean isAllowed, Conformance.Step step) {
        if (isAllowed) {
            suite.note("world.allowed", step.action());
        }
    }

    @Override
    public Object read(String who, String what) {
        LivingEntity entity = cast.get(who);
        return switch (what) {
            case "exists" -> entity.isValid();
            case "health" -> entity.getHealth();
            case "max_health" -> entity.getAttribute(Attribute.MAX_HEALTH).getValue();
            case "armor" -> entity.getAttribute(Attribute.ARMOR).getValue();
            case "position" -> List.of(entity.getX(), entity.getY(), entity.getZ());
            case "is_east_of_start" -> entity.getX() > 4.1;
            case "is_short_of_air" -> entity.getRemainingAir() < entity.getMaximumAir() / 2;
            case "is_shield_disabled" -> player.hasCooldown(Material.SHIELD);
            case "name" -> Components.plain(entity.customName());
            case "tags" -> List.copyOf(entity.getScoreboardTags());
            case "glowing" -> entity.isGlowing();
            case "head" ->
                stacks(entity.getEquipment().getHelmet())
                        .map(PaperDriver::id)
                        .findAny()
                        .orElse(null);
            case "target" -> name(((Mob) entity).getTarget());
            case "bars" ->
                StreamSupport.stream(player.activeBossBars().spliterator(), false)
                        .map(bar -> Components.plain(bar.name()) + " " + bar.progress())
                        .toList();
            case "inventory" ->
                stacks(player.getInventory().getContents())
                        .map(PaperDriver::stack)
                        .toList();
            case "window" -> window(player.getOpenInventory().getTopInventory());
            case "cows" ->
                world.getEntitiesByClass(Cow.class).stream()
                        .filter(cow -> !cow.isDead())
                        .count();
            case "texts" ->
                world.getEntitiesByClass(TextDisplay.class).stream()
                        .map(text -> Components.plain(text.text()))
                        .toList();
            case "keep_inventory" -> world.getGameRuleValue(GameRule.KEEP_INVENTORY);
            case "yaw" -> entity.getYaw();
            case "pitch" -> entity.getPitch();
            case "vehicle" -> name(entity.getVehicle());
            case "pushed" -> false;
            case "swirls" -> entity.getActivePotionEffects().stream().anyMatch(PotionEffect::hasParticles);
            case "shown_kind" -> {
                Disguise disguise = DisguiseAPI.getDisguise(entity);
                yield (disguise == null ? entity.getType() : disguise.type().kind())
                        .getKey()
                        .toString();
            }
            case "bar_styles" ->
                StreamSupport.stream(player.activeBossBars().spliterator(), false)
                        .map(bar -> BossBar.Overlay.NAMES.key(bar.overlay()))
                        .toList();
            case "block" -> world.getType(6, 64, 6).getKey().toString();
            default -> FlagReadings.read(entity, what);
        };
    }

    private String name(Entity entity) {
        return cast.keySet().stream()
                .filter(name -> cast.get(name).equals(entity))
                .findAny()
                .orElse("");
    }

    private static Class<? extends Entity> kind(String id) {
        return Registry.ENTITY_TYPE.get(NamespacedKey.fromString(id)).getEntityClass();
    }

    /** The API cannot start most conversions, so this takes the game's steps. */
    private LivingEntity convert(LivingEntity old, Class<? extends Entity> kind) {
        Entity body = world.spawn(old.getLocation(), kind, false, fresh -> {
            old.getScoreboardTags().forEach(fresh::addScoreboardTag);
            new EntityTransformEvent(old, List.of(fresh), EntityTransformEvent.TransformReason.DROWNED).callEvent();
        });
        old.remove();
        return (LivingEntity) body;
    }

    private static Runnable flag(Consumer<Boolean> set) {
        set.accept(true);
        return () -> set.accept(false);
    }

    private static Runnable ride(Entity rider, Entity mount) {
        mount.addPassenger(rider);
        return rider::leaveVehicle;
    }

    private static Stream<ItemStack> stacks(ItemStack... slots) {
        return Arrays.stream(slots).filter(stack -> stack != null && !stack.isEmpty());
    }

    private static String id(ItemStack stack) {
        return stack.getType().getKey().toString();
    }

    private static String stack(ItemStack stack) {
        return id(stack) + " " + stack.getAmount();
    }

    private static String window(Inventory top) {
        if (top == null || top.getType() != InventoryType.CHEST) {
            return null;
        }
        String ids = stacks(top.getContents()).map(PaperDriver::id).collect(Collectors.joining(" "));
        return ids.isEmpty() ? "container " + top.getSize() : "grid " + ids;
    }
}
