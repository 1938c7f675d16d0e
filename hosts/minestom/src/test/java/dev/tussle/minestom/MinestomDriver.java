package dev.tussle.minestom;

import com.google.gson.JsonElement;
import dev.tussle.adapter.Components;
import dev.tussle.adapter.Conformance;
import dev.tussle.adapter.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.kyori.adventure.key.Key;
import net.minestom.server.MinecraftServer;
import net.minestom.server.color.Color;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityProjectile;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.ExperienceOrb;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.metadata.AgeableMobMeta;
import net.minestom.server.entity.metadata.EntityMeta;
import net.minestom.server.entity.metadata.animal.tameable.WolfMeta;
import net.minestom.server.entity.metadata.display.TextDisplayMeta;
import net.minestom.server.entity.metadata.monster.CreeperMeta;
import net.minestom.server.entity.metadata.other.ArmorStandMeta;
import net.minestom.server.event.EventDispatcher;
import net.minestom.server.event.entity.EntitySpawnEvent;
import net.minestom.server.event.entity.EntityVelocityEvent;
import net.minestom.server.event.player.PlayerEntityInteractEvent;
import net.minestom.server.event.player.PlayerUseItemEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.Weather;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.network.packet.server.play.ActionBarPacket;
import net.minestom.server.network.packet.server.play.BlockChangePacket;
import net.minestom.server.network.packet.server.play.BossBarPacket;
import net.minestom.server.network.packet.server.play.DeathCombatEventPacket;
import net.minestom.server.network.packet.server.play.HitAnimationPacket;
import net.minestom.server.network.packet.server.play.ParticlePacket;
import net.minestom.server.network.packet.server.play.SetTitleSubTitlePacket;
import net.minestom.server.network.packet.server.play.SetTitleTextPacket;
import net.minestom.server.network.packet.server.play.SetTitleTimePacket;
import net.minestom.server.network.packet.server.play.SoundEffectPacket;
import net.minestom.server.network.packet.server.play.SystemChatPacket;
import net.minestom.server.network.packet.server.play.TeamsPacket.CollisionRule;
import net.minestom.server.particle.Particle;
import net.minestom.server.world.Difficulty;

/** Plays the conformance suite in Minestom. What the player is shown is read from the packets that they are sent. */
final class MinestomDriver implements Conformance.Driver {
    final Conformance suite;

    private final Tussle tussle;
    private final Instance world;
    private final Command pay = new Command("pay");
    private final Map<String, LivingEntity> cast = new HashMap<>();
    private final Map<UUID, String> bars = new LinkedHashMap<>();
    private final Map<UUID, String> barStyles = new LinkedHashMap<>();
    private Player player;

    MinestomDriver(Path folder, Tussle tussle, Instance world) throws IOException {
        this.suite = new Conformance(folder, this);
        this.tussle = tussle;
        this.world = world;
        pay.addSyntax((_, context) -> suite.note("world.paid", context.get("sum")), ArgumentType.Word("sum"));
        MinecraftServer.getCommandManager().register(pay);
        world.eventNode()
                .addListener(
                        TussleCustomEvent.class,
                        event -> suite.heard(event.name(), event.data(), name(event.entity()), name(event.attacker())))
                .addListener(EntitySpawnEvent.class, event -> {
                    if (event.getEntity() instanceof ItemEntity item) {
                        suite.note("world.drops", stack(item.getItemStack()));
                    } else if (event.getEntity() instanceof ExperienceOrb orb) {
                        suite.note("world.experience", orb.getExperienceCount());
                    }
                })
                .addListener(EntityVelocityEvent.class, event -> suite.note(name(event.getEntity()) + ".pushed", true))
                .addListener(PlayerEntityInteractEvent.class, _ -> suite.note("world.allowed", "interact"))
                .addListener(PlayerUseItemEvent.class, _ -> suite.note("world.allowed", "use"));
    }

    void close() {
        MinecraftServer.getCommandManager().unregister(pay);
        world.getEntities().forEach(Entity::remove);
    }

    @Override
    public void setDifficulty(String difficulty) {
        MinecraftServer.setDifficulty(Difficulty.valueOf(difficulty.toUpperCase(Locale.ROOT)));
    }

    @Override
    public Runnable set(String who, String name, JsonElement value) {
        LivingEntity entity = cast.get(who);
        Pos at = entity.getPosition();
        return switch (name) {
            case "yaw" -> until(() -> entity.setView(value.getAsFloat(), 0), () -> entity.setView(0, 0));
            case "pitch" -> until(() -> entity.setView(0, value.getAsFloat()), () -> entity.setView(0, 0));
            case "velocity" -> {
                double[] axes = value.getAsJsonArray().asList().stream()
                        .mapToDouble(JsonElement::getAsDouble)
                        .toArray();
                entity.setVelocity(new Vec(axes[0], axes[1], axes[2]).mul(20));
                yield () -> entity.setVelocity(Vec.ZERO);
            }
            case "baby" -> flag(((AgeableMobMeta) entity.getEntityMeta())::setBaby);
            case "in_water" -> flag(on -> world.setBlock(at, on ? Block.WATER : Block.AIR));
            case "absorption" -> flag(on -> player.setAdditionalHearts(on ? value.getAsFloat() : 0));
            case "game_mode" -> flag(on -> player.setGameMode(on ? GameMode.CREATIVE : GameMode.SURVIVAL));
            case "permission_level" -> flag(on -> player.setPermissionLevel(on ? value.getAsInt() : 0));
            case "on_ground" -> flag(player::refreshOnGround);
            case "sneaking" -> flag(player.getEntityMeta()::setSneaking);
            case "sprinting" -> flag(player.getEntityMeta()::setSprinting);
            case "swimming" -> flag(player.getEntityMeta()::setSwimming);
            case "flying" -> flag(player::setFlying);
            case "fall_flying" -> flag(player::setFlyingWithElytra);
            case "blocking" -> flag(on -> player.refreshItemUse(on ? PlayerHand.OFF : null, on ? 100 : 0));
            case "vehicle" -> ride(entity, cast.get(value.getAsString()));
            case "passenger" -> ride(cast.get(value.getAsString()), entity);
            default -> () -> {};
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
        Pos at = new Pos(step.at().get(0), step.at().get(1), step.at().get(2));
        var commands = MinecraftServer.getCommandManager();
        switch (step.action()) {
            case "join" -> {
                player = NoClient.join("Alex", world, at, this::receive);
                cast.put("player", player);
            }
            case "leave" -> player.remove();
            case "spawn" -> {
                cast.put(step.who(), new EntityCreature(EntityType.fromKey(step.kind())));
                cast.get(step.who()).setInstance(world, at);
            }
            case "convert" -> {
                cast.put(step.who(), new EntityCreature(EntityType.fromKey(step.kind())));
                if (!tussle.convert(who, cast.get(step.who()), "drowned")) {
                    cast.put(step.who(), who);
                }
            }
            case "crowd" ->
                Stream.generate(() -> new EntityCreature(EntityType.PIG))
                        .limit((long) step.amount())
                        .forEach(pig -> pig.setInstance(world, at));
            case "remove" -> who.remove();
            case "hit" -> {
                var type = MinecraftServer.getDamageTypeRegistry().getKey(Key.key(step.type()));
                Entity source = step.projectile().isEmpty() ? by : new Entity(EntityType.fromKey(step.projectile()));
                who.damage(new Damage(type, source, by, null, (float) step.amount()));
            }
            case "heal" -> tussle.heal(who, step.amount(), "custom");
            case "give" -> player.setItemInMainHand(ItemStack.of(Material.fromKey(step.item())));
            case "command" ->
                commands.execute(
                        by == null ? commands.getConsoleSender() : player,
                        step.line().replaceFirst("^/", ""));
            case "interact" ->
                EventDispatcher.call(new PlayerEntityInteractEvent(player, who, PlayerHand.MAIN, Vec.ZERO));
            case "use" ->
                EventDispatcher.call(new PlayerUseItemEvent(player, PlayerHand.MAIN, player.getItemInMainHand(), 0));
            case "shoot" -> {
                Entity shot = new EntityProjectile(who, EntityType.fromKey(step.projectile()));
                shot.setInstance(world, who.getPosition().add(0, 3, 0));
                shot.tick(System.nanoTime());
                if (!shot.isRemoved()) {
                    suite.note("world.allowed", "shoot");
                }
                shot.remove();
            }
            case "place" -> world.setBlock(at, Block.fromKey(step.kind()));
            case "time" -> world.setTime((long) step.amount());
            case "weather" -> world.setWeather(step.kind().equals("rain") ? Weather.RAIN : Weather.CLEAR);
            default -> throw new IllegalArgumentException(step.action());
        }
    }

    @Override
    public Object read(String who, String what) {
        LivingEntity entity = cast.get(who);
        return switch (what) {
            case "exists" -> !entity.isRemoved();
            case "health" -> entity.getHealth();
            case "max_health" -> entity.getAttributeValue(Attribute.MAX_HEALTH);
            case "armor" -> entity.getAttributeValue(Attribute.ARMOR);
            case "position" ->
                List.of(
                        entity.getPosition().x(),
                        entity.getPosition().y(),
                        entity.getPosition().z());
            case "is_east_of_start" -> entity.getPosition().x() > 4.1;
            case "is_short_of_air" -> entity.getEntityMeta().getAirTicks() < 150;
            case "is_shield_disabled" -> {
                var raising = new PlayerUseItemEvent(player, PlayerHand.OFF, ItemStack.of(Material.SHIELD), 0);
                EventDispatcher.call(raising);
                yield raising.isCancelled();
            }
            case "name" -> Components.plain(entity.get(DataComponents.CUSTOM_NAME));
            case "tags" -> entity.getTag(MinestomGame.TAGS);
            case "glowing" -> entity.isGlowing();
            case "head" ->
                entity.getHelmet().isAir()
                        ? null
                        : entity.getHelmet().material().name();
            case "target" -> name(((EntityCreature) entity).getTarget());
            case "yaw" -> entity.getPosition().yaw();
            case "pitch" -> entity.getPosition().pitch();
            case "vehicle" -> name(entity.getVehicle());
            case "shown_kind" -> entity.getEntityType().name();
            case "swirls" ->
                entity.getActiveEffects().stream()
                        .anyMatch(status -> status.potion().hasParticles());
            case "pushed" -> false;
            case "block" -> world.getBlock(6, 64, 6).name();
            case "bar_styles" -> List.copyOf(barStyles.values());
            case "bars" -> List.copyOf(bars.values());
            case "inventory" ->
                stacks(player.getInventory().getItemStacks())
                        .map(MinestomDriver::stack)
                        .toList();
            case "window" ->
                player.getOpenInventory() == null
                        ? null
                        : window(player.getOpenInventory().getItemStacks());
            case "cows" ->
                all(EntityType.COW)
                        .filter(cow -> !((LivingEntity) cow).isDead())
                        .count();
            case "texts" ->
                all(EntityType.TEXT_DISPLAY)
                        .map(text -> Components.plain(((TextDisplayMeta) text.getEntityMeta()).getText()))
                        .toList();
            default -> entity == null ? null : readFlag(entity, what);
        };
    }

    private static Object readFlag(LivingEntity mob, String name) {
        EntityMeta meta = mob.getEntityMeta();
        return switch (name) {
            case "collides" -> mob.getTeam() == null || mob.getTeam().getCollisionRule() != CollisionRule.NEVER;
            case "gravity" -> !mob.hasNoGravity();
            case "name_visible" -> mob.isCustomNameVisible();
            case "invisible" -> mob.isInvisible();
            case "picks_up_items" -> mob.canPickupItem();
            case "charged" -> ((CreeperMeta) meta).isCharged();
            case "saddled" -> mob.getEquipment(EquipmentSlot.SADDLE).material().equals(Material.SADDLE);
            case "angry" -> ((WolfMeta) meta).getAngerTime() > mob.getInstance().getWorldAge();
            case "size" -> Math.round(mob.getBoundingBox().width() / 0.51);
            case "small" -> ((ArmorStandMeta) meta).isSmall();
            case "marker" -> ((ArmorStandMeta) meta).isMarker();
            // Minestom has no code that makes a mob do any of these.
            case "age_locked" -> true;
            case "burns_in_sun", "teleports", "griefs" -> false;
            default -> null;
        };
    }

    private void noteParticles(ParticlePacket sent) {
        suite.note("player.particles", sent.particleCount());
        suite.note("player.particle_places", List.of(sent.x(), sent.y(), sent.z()));
        suite.note("player.particle_motions", List.of(sent.offsetX(), sent.offsetY(), sent.offsetZ(), sent.maxSpeed()));
        if (sent.particle() instanceof Particle.Dust dust) {
            suite.note("player.particle_data", List.of(new Color(dust.color()).asRGB(), dust.scale()));
        } else if (sent.particle() instanceof Particle.Block block) {
            suite.note("player.particle_data", block.block().name());
        }
    }

    private void receive(SendablePacket sent) {
        switch (SendablePacket.extractServerPacket(ConnectionState.PLAY, sent)) {
            case SystemChatPacket chat -> suite.note("player.chat", Components.plain(chat.message()));
            // Minestom broadcasts only to players with a connection, so a death's message is read from its screen.
            case DeathCombatEventPacket death -> suite.note("player.chat", Components.plain(death.message()));
            case ActionBarPacket bar -> suite.note("player.action_bar", Components.plain(bar.text()));
            case SetTitleTextPacket title -> suite.note("player.title", Components.plain(title.title()));
            case SetTitleSubTitlePacket title -> suite.note("player.subtitle", Components.plain(title.subtitle()));
            case SoundEffectPacket sound ->
                suite.note("player.sounds", sound.soundEvent().name());
            case ParticlePacket particles -> noteParticles(particles);
            case SetTitleTimePacket times ->
                suite.note("player.title_times", List.of(times.fadeIn(), times.stay(), times.fadeOut()));
            case BlockChangePacket change ->
                suite.note(
                        "player.blocks",
                        Block.fromStateId(change.blockStateId()).name());
            case HitAnimationPacket flinch ->
                suite.note(name(world.getEntityById(flinch.entityId())) + ".flinched", true);
            case BossBarPacket(UUID id, BossBarPacket.AddAction bar) -> {
                bars.put(id, Components.plain(bar.title()) + " " + bar.health());
                barStyles.put(id, Names.of(bar.overlay()));
            }
            case BossBarPacket(UUID id, BossBarPacket.RemoveAction _) -> {
                bars.remove(id);
                barStyles.remove(id);
            }
            case null, default -> {}
        }
    }

    private String name(Entity entity) {
        return cast.keySet().stream()
                .filter(name -> cast.get(name).equals(entity))
                .findAny()
                .orElse("");
    }

    private Stream<Entity> all(EntityType kind) {
        return world.getEntities().stream()
                .filter(entity -> entity.getEntityType().equals(kind));
    }

    private static Runnable flag(Consumer<Boolean> set) {
        return until(() -> set.accept(true), () -> set.accept(false));
    }

    private static Runnable until(Runnable start, Runnable stop) {
        start.run();
        return stop;
    }

    private static Runnable ride(Entity rider, Entity mount) {
        return until(() -> mount.addPassenger(rider), () -> mount.removePassenger(rider));
    }

    private static Stream<ItemStack> stacks(ItemStack[] slots) {
        return Arrays.stream(slots).filter(stack -> !stack.isAir());
    }

    private static String stack(ItemStack stack) {
        return stack.material().name() + " " + stack.amount();
    }

    private static String window(ItemStack[] slots) {
        String ids = stacks(slots).map(stack -> stack.material().name()).collect(Collectors.joining(" "));
        return ids.isEmpty() ? "container " + slots.length : "grid " + ids;
    }
}
