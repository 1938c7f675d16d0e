package dev.tussle.minestom;

import dev.tussle.Details.ItemDetail;
import dev.tussle.Outcome;
import dev.tussle.adapter.Host;
import dev.tussle.adapter.Reports;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.ExperienceOrb;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventNode;
import net.minestom.server.event.entity.EntityDeathEvent;
import net.minestom.server.event.entity.EntityDespawnEvent;
import net.minestom.server.event.entity.EntitySpawnEvent;
import net.minestom.server.event.entity.EntityTeleportEvent;
import net.minestom.server.event.entity.EntityTickEvent;
import net.minestom.server.event.instance.InstanceChunkLoadEvent;
import net.minestom.server.event.instance.InstanceUnregisterEvent;
import net.minestom.server.event.instance.RemoveEntityFromInstanceEvent;
import net.minestom.server.event.inventory.InventoryItemChangeEvent;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.event.item.PickupItemEvent;
import net.minestom.server.event.player.PlayerCommandEvent;
import net.minestom.server.event.player.PlayerDeathEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerInputEvent;
import net.minestom.server.event.player.PlayerPacketOutEvent;
import net.minestom.server.event.player.PlayerRespawnEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.Instance;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import org.jspecify.annotations.Nullable;

/** Passes Minestom's events to the map of their instance. */
final class Listeners {
    private static final Set<Material> BOWS = Set.of(Material.BOW, Material.CROSSBOW);
    private static final Set<EntityType> AMMUNITION =
            Set.of(EntityType.ARROW, EntityType.SPECTRAL_ARROW, EntityType.FIREWORK_ROCKET);

    private final Host<Instance, Entity> host;
    private final Reports<Instance, Entity> reports;
    private final Combat combat;

    private Listeners(Host<Instance, Entity> host, Combat combat) {
        this.host = host;
        this.combat = combat;
        this.reports = host.reports();
    }

    /** Adds them to a node that listens last. Minestom skips a listener once an event has been cancelled. */
    static void install(Host<Instance, Entity> host, Combat combat, EventNode<Event> last) {
        Listeners listeners = new Listeners(host, combat);
        last.addListener(EntitySpawnEvent.class, listeners::onSpawn)
                .addListener(RemoveEntityFromInstanceEvent.class, listeners::onRemove)
                .addListener(EntityTickEvent.class, listeners::onTick)
                .addListener(EntityTeleportEvent.class, listeners::onTeleport)
                .addListener(EntityDeathEvent.class, listeners::onDeath)
                .addListener(PlayerDeathEvent.class, listeners::onPlayerDeath)
                .addListener(EntityDespawnEvent.class, Listeners::onDespawn)
                .addListener(InstanceChunkLoadEvent.class, event -> listeners.onChunkLoad(event.getChunk()))
                .addListener(PickupItemEvent.class, Pickups::onPickup)
                .addListener(PlayerInputEvent.class, Mounts::onInput)
                .addListener(InventoryItemChangeEvent.class, listeners::onSlotChange)
                .addListener(InventoryPreClickEvent.class, MinestomScreens::onClick)
                .addListener(PlayerSpawnEvent.class, listeners::onEnter)
                .addListener(PlayerRespawnEvent.class, event -> host.showBarsAgain(event.getPlayer()))
                .addListener(PlayerPacketOutEvent.class, Departures::onPacket)
                .addListener(
                        PlayerDisconnectEvent.class,
                        event -> host.reports().quit(event.getPlayer(), Departures.reason(event.getPlayer())))
                .addListener(
                        PlayerCommandEvent.class,
                        event -> event.setCancelled(
                                host.commands().intercept(event.getPlayer(), "/" + event.getCommand())))
                .addListener(InstanceUnregisterEvent.class, event -> host.unbind(event.getInstance()));
        for (Instance world : MinecraftServer.getInstanceManager().getInstances()) {
            world.getChunks().forEach(listeners::onChunkLoad);
        }
    }

    private void onSpawn(EntitySpawnEvent event) {
        // An earlier listener may have removed it.
        if (isRuledMob(event.getEntity(), event.getSpawnInstance())
                && !event.getEntity().isRemoved()) {
            Bodies.onSpawn(event.getEntity(), event.getSpawnInstance(), reports);
        } else if (event.getEntity().getAliveTicks() == 0
                && !event.getEntity().isRemoved()
                && combat.shooter(event.getEntity()) instanceof LivingEntity shooter) {
            onShot(event.getEntity(), shooter);
        }
    }

    /** MinestomPvP sends no event for a shot, so every projectile is reported as it enters its instance. */
    private void onShot(Entity projectile, LivingEntity shooter) {
        ItemStack bow = Stream.of(shooter.getItemInMainHand(), shooter.getItemInOffHand())
                .filter(held -> BOWS.contains(held.material()) && AMMUNITION.contains(projectile.getEntityType()))
                .findFirst()
                .orElse(ItemStack.AIR);
        if (!reports.shoot(shooter, projectile, detail -> Convert.item(bow, detail))) {
            // The code that shot it goes on to aim it, and needs it in an instance. It is gone before it first moves.
            projectile.setAutoViewable(false);
            projectile.scheduler().scheduleNextTick(projectile::remove);
            if (shooter instanceof Player player) {
                combat.giveBack(projectile, player);
            }
        }
    }

    /** Any instance may have had a map before a crash. */
    private void onChunkLoad(Chunk chunk) {
        host.attempt("putting a chunk's blocks back", () -> ChangedBlocks.restoreAll(chunk));
    }

    private static void onDespawn(EntityDespawnEvent event) {
        if (event.getEntity() instanceof LivingEntity living) {
            Teams.forget(living);
        }
    }

    private void onEnter(PlayerSpawnEvent event) {
        reports.enter(event.getPlayer(), event.getInstance());
        if (!event.isFirstSpawn()) {
            host.showBarsAgain(event.getPlayer());
        }
    }

    private void onTick(EntityTickEvent event) {
        if (event.getEntity() instanceof EntityCreature mob) {
            Targets.check(mob, host);
        }
    }

    private void onTeleport(EntityTeleportEvent event) {
        if (event.getEntity() instanceof Player || event.getEntity().hasPassenger()) {
            reports.teleported();
        }
    }

    private void onRemove(RemoveEntityFromInstanceEvent event) {
        if (isRuledMob(event.getEntity(), event.getInstance())) {
            reports.remove(event.getEntity(), event.getInstance(), "despawned");
        }
    }

    private boolean isRuledMob(Entity entity, @Nullable Instance world) {
        return entity instanceof LivingEntity && !(entity instanceof Player) && host.map(world) != null;
    }

    private void onDeath(EntityDeathEvent event) {
        if (isRuledMob(event.getEntity(), event.getInstance())) {
            die((LivingEntity) event.getEntity(), null);
            Pickups.dropAll((LivingEntity) event.getEntity());
        }
    }

    private void onPlayerDeath(PlayerDeathEvent event) {
        var message = die(event.getPlayer(), event.getChatMessage()).message();
        if (message != null) {
            event.setChatMessage(message.plain().isEmpty() ? null : Convert.text(message));
            event.setDeathText(Convert.text(message));
        }
    }

    private Outcome die(LivingEntity victim, @Nullable Component message) {
        Instance world = victim.getInstance();
        Pos at = victim.getPosition();
        Outcome outcome = reports.death(victim, () -> message, List::of, 0);
        if (outcome.drops() != null) {
            outcome.drops()
                    .forEach(item ->
                            host.attempt("making a drop", () -> EntityActions.drop(world, at, Convert.stack(item))));
        }
        if (outcome.experience() != null && outcome.experience() > 0) {
            new ExperienceOrb(outcome.experience().shortValue()).setInstance(world, at);
        }
        return outcome;
    }

    private void onSlotChange(InventoryItemChangeEvent event) {
        ItemStack before = event.getPreviousItem();
        ItemStack after = event.getNewItem();
        boolean gained = !after.isAir() && (!after.isSimilar(before) || after.amount() > before.amount());
        if (gained && event.getInventory() instanceof PlayerInventory inventory) {
            for (Player owner : inventory.getViewers()) {
                reports.gained(owner, () -> Convert.item(after, ItemDetail.WHOLE));
            }
        }
    }
}
