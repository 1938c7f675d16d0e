package dev.tussle.minestom;

import dev.tussle.Effect;
import dev.tussle.Outcome;
import dev.tussle.Stage;
import dev.tussle.internal.Arena;
import dev.tussle.internal.Hit;
import dev.tussle.internal.Host;
import dev.tussle.internal.Names;
import java.util.List;
import java.util.Map;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.ExperienceOrb;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.damage.DamageType;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventNode;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.event.entity.EntityDeathEvent;
import net.minestom.server.event.entity.EntitySpawnEvent;
import net.minestom.server.event.instance.InstanceUnregisterEvent;
import net.minestom.server.event.instance.RemoveEntityFromInstanceEvent;
import net.minestom.server.event.inventory.InventoryItemChangeEvent;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.event.player.PlayerCommandEvent;
import net.minestom.server.event.player.PlayerDeathEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.tag.Tag;
import org.jspecify.annotations.Nullable;

/** Passes Minestom's events to the map of their instance. */
final class Listeners {
    /** The hit that is killing an entity. Minestom's own record of the last hit may be long out of date. */
    private static final Tag<Damage> FATAL_HIT = Tag.Transient("tussle:fatal_hit");

    private final Host<Instance, Entity> host;

    private Listeners(Host<Instance, Entity> host) {
        this.host = host;
    }

    /** Listens after every other node. Minestom skips a listener once an event has been cancelled. */
    static EventNode<Event> install(Host<Instance, Entity> host) {
        Listeners listeners = new Listeners(host);
        EventNode<Event> node = EventNode.all("tussle")
                .setPriority(Integer.MAX_VALUE)
                .addListener(EntitySpawnEvent.class, listeners::onSpawn)
                .addListener(RemoveEntityFromInstanceEvent.class, listeners::onRemove)
                .addListener(EntityDamageEvent.class, listeners::onDamage)
                .addListener(EntityDeathEvent.class, listeners::onDeath)
                .addListener(PlayerDeathEvent.class, listeners::onPlayerDeath)
                .addListener(InventoryItemChangeEvent.class, listeners::onSlotChange)
                .addListener(InventoryPreClickEvent.class, MinestomScreens::onClick)
                .addListener(PlayerSpawnEvent.class, event -> {
                    if (host.enter(event.getPlayer(), event.getInstance())) {
                        event.getPlayer().refreshCommands();
                    }
                })
                .addListener(PlayerDisconnectEvent.class, event -> host.quit(event.getPlayer(), "quit"))
                .addListener(
                        PlayerCommandEvent.class,
                        event -> event.setCancelled(host.commands().intercept(event.getPlayer(), event.getCommand())))
                .addListener(InstanceUnregisterEvent.class, event -> host.unbind(event.getInstance()));
        MinecraftServer.getGlobalEventHandler().addChild(node);
        return node;
    }

    private void onSpawn(EntitySpawnEvent event) {
        if (event.getEntity() instanceof LivingEntity mob && !(mob instanceof Player)) {
            host.withArena(event.getSpawnInstance(), arena -> {
                if (!arena.spawn(mob, "custom")) {
                    mob.remove();
                }
            });
        }
    }

    private void onRemove(RemoveEntityFromInstanceEvent event) {
        host.withArena(event.getInstance(), arena -> arena.remove(event.getEntity(), "despawned"));
    }

    private void onDamage(EntityDamageEvent event) {
        LivingEntity victim = event.getEntity();
        Arena<Instance, Entity> arena = host.arena(victim.getInstance());
        if (arena == null) {
            return;
        }
        Damage damage = event.getDamage();
        Hit<Entity> hit = hit(victim, damage);
        Outcome verdict = arena.hurt(hit, damage.getAmount());
        if (verdict.cancelled()) {
            event.setCancelled(true);
            return;
        }
        damage.setAmount((float) Math.min(verdict.amount(), Float.MAX_VALUE));
        float absorption = victim instanceof Player player ? player.getAdditionalHearts() : 0;
        if (verdict.stage() == Stage.FINAL && absorption > 0) {
            // Minestom takes absorption first, so it is set aside for this hit.
            ((Player) victim).setAdditionalHearts(0);
            victim.scheduleNextTick(_ -> ((Player) victim).setAdditionalHearts(absorption));
        }
        float lost = verdict.stage() == Stage.FINAL ? damage.getAmount() : Math.max(0, damage.getAmount() - absorption);
        arena.damaged(hit, lost);
        victim.setTag(FATAL_HIT, lost >= victim.getHealth() ? damage : null);
    }

    private void onDeath(EntityDeathEvent event) {
        if (event.getEntity() instanceof LivingEntity mob && !(mob instanceof Player)) {
            die(mob, null);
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
        Arena<Instance, Entity> arena = host.arena(world);
        if (arena == null) {
            return Outcome.verdict(false, 0, Stage.BASE);
        }
        Damage fatal = victim.getAndSetTag(FATAL_HIT, null);
        Damage damage = fatal != null ? fatal : new Damage(DamageType.GENERIC, null, null, null, 0);
        Outcome outcome = arena.death(hit(victim, damage), damage.getAmount(), () -> message, List::of, 0);
        if (outcome.drops() != null) {
            var position = Convert.vector(victim.getPosition());
            outcome.drops().forEach(item -> arena.perform(new Effect.DropItem(position, item), world));
        }
        if (outcome.experience() != null && outcome.experience() > 0) {
            new ExperienceOrb((short) Math.min(outcome.experience(), Names.MAX_EXPERIENCE))
                    .setInstance(world, victim.getPosition());
        }
        return outcome;
    }

    private void onSlotChange(InventoryItemChangeEvent event) {
        ItemStack before = event.getPreviousItem();
        ItemStack after = event.getNewItem();
        boolean gained = !after.isAir() && (!after.isSimilar(before) || after.amount() > before.amount());
        if (gained && event.getInventory() instanceof PlayerInventory inventory) {
            for (Player owner : inventory.getViewers()) {
                host.withArena(owner.getInstance(), arena -> arena.gained(owner, () -> Convert.item(after)));
            }
        }
    }

    private static Hit<Entity> hit(LivingEntity victim, Damage damage) {
        Entity attacker = damage.getAttacker();
        var origin = damage.getSourcePosition();
        return new Hit<>(
                victim,
                damage.getType().name(),
                attacker,
                damage.getSource(),
                () -> attacker instanceof LivingEntity holder ? Convert.item(holder.getItemInMainHand()) : null,
                origin == null ? null : Convert.vector(origin),
                Map.of());
    }
}
