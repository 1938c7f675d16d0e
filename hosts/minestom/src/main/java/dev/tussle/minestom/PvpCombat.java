package dev.tussle.minestom;

import dev.tussle.Outcome;
import dev.tussle.adapter.Host;
import io.github.togar2.pvp.enchantment.CombatEnchantment;
import io.github.togar2.pvp.enchantment.CombatEnchantments;
import io.github.togar2.pvp.entity.projectile.CustomEntityProjectile;
import io.github.togar2.pvp.entity.projectile.ItemHoldingProjectile;
import io.github.togar2.pvp.entity.projectile.ThrownTrident;
import io.github.togar2.pvp.events.DamageBlockEvent;
import io.github.togar2.pvp.events.EntityKnockbackEvent;
import io.github.togar2.pvp.events.FinalAttackEvent;
import io.github.togar2.pvp.events.FinalDamageEvent;
import io.github.togar2.pvp.events.PlayerExhaustEvent;
import io.github.togar2.pvp.events.PlayerRegenerateEvent;
import io.github.togar2.pvp.events.PotionVisibilityEvent;
import io.github.togar2.pvp.feature.CombatFeatureSet;
import io.github.togar2.pvp.feature.damage.DamageFeature;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.metadata.LivingEntityMeta;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventFilter;
import net.minestom.server.event.EventListener;
import net.minestom.server.event.EventNode;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.instance.Instance;
import org.jspecify.annotations.Nullable;

/**
 * Joins the rules to MinestomPvP. Its node may be anywhere in the server's tree of listeners, so this finds the one that
 * handles damage and puts a node of its own just before it. The rules are then asked exactly where the library runs.
 */
final class PvpCombat implements Combat {
    private static final String HOOK = "tussle-before-pvp";

    private final Host<Instance, Entity> host;
    private final PvpHits hits;
    private final PvpStatuses statuses;

    /** The nodes to which a hook has been added. */
    private final Map<EventNode<?>, Boolean> hooked = new WeakHashMap<>();

    /** Whether a node of this name handles damage. The library names each node after its feature's class. */
    private final Map<String, Boolean> damageFeatures = new HashMap<>();

    PvpCombat(Host<Instance, Entity> host, Hits plain, EventNode<Event> last) {
        this.host = host;
        this.hits = new PvpHits(host, plain);
        this.statuses = new PvpStatuses(host.reports());
        coverEnchantments();
        last.addListener(FinalAttackEvent.class, hits::onAttack)
                .addListener(DamageBlockEvent.class, hits::onBlock)
                .addListener(EntityKnockbackEvent.class, hits::onKnockback)
                .addListener(PotionVisibilityEvent.class, PvpCombat::onVisibility)
                .addListener(FinalDamageEvent.class, hits::onFinal)
                .addListener(EventListener.builder(EntityDamageEvent.class)
                        .ignoreCancelled(false)
                        .handler(hits::after)
                        .build())
                .addListener(PlayerRegenerateEvent.class, this::onRegenerate)
                .addListener(
                        PlayerExhaustEvent.class,
                        event -> event.setCancelled(event.getPlayer().getTag(MinestomGame.NO_HUNGER)));
    }

    private static void onVisibility(PotionVisibilityEvent event) {
        Entity entity = event.getEntity();
        event.setInvisible(event.isInvisible() || entity.getTag(Flags.INVISIBLE));
        // The library would throw at giving swirls to a mob that looks like a block or the like.
        if (!(entity.getEntityMeta() instanceof LivingEntityMeta)) {
            event.setCancelled(true);
            entity.setInvisible(event.isInvisible());
        }
    }

    /** The library throws at each hit on or by one who has an enchantment that it does not know, such as Density. */
    private static void coverEnchantments() {
        for (var key : MinecraftServer.getEnchantmentRegistry().keys()) {
            if (CombatEnchantments.get(key) == null) {
                CombatEnchantments.register(new CombatEnchantment(key));
            }
        }
    }

    @Override
    public synchronized void refresh() {
        statuses.install();
        hook(MinecraftServer.getGlobalEventHandler());
        for (Instance world : MinecraftServer.getInstanceManager().getInstances()) {
            if (host.map(world) != null) {
                hook(world.eventNode());
            }
        }
    }

    @Override
    public @Nullable Entity shooter(Entity entity) {
        return entity instanceof CustomEntityProjectile own ? own.getShooter() : Combat.super.shooter(entity);
    }

    /** The library goes on to take the item from the hand that it is still in. */
    @Override
    public void giveBack(Entity projectile, Player thrower) {
        boolean isThrown = projectile instanceof ThrownTrident || projectile instanceof ItemHoldingProjectile;
        if (isThrown && thrower.getGameMode() != GameMode.CREATIVE) {
            Stream.of(thrower.getItemInMainHand(), thrower.getItemInOffHand())
                    .filter(held -> held.material()
                            .key()
                            .equals(projectile.getEntityType().key()))
                    .findFirst()
                    .ifPresent(held ->
                            thrower.scheduleNextTick(_ -> thrower.getInventory().addItemStack(held.withAmount(1))));
        }
    }

    @Override
    public synchronized void close() {
        statuses.uninstall();
        hooked.keySet().forEach(node -> node.removeChildren(HOOK));
        hooked.clear();
    }

    private void hook(EventNode<?> parent) {
        boolean isHooked = hooked.containsKey(parent);
        if (isHooked && parent.getName().equals(CombatFeatureSet.class.getTypeName())) {
            return;
        }
        for (EventNode<?> child : parent.getChildren()) {
            if (!isDamageFeature(child.getName())) {
                hook(child);
            } else if (!isHooked) {
                @SuppressWarnings("unchecked") // It passes hits to its child.
                var ofHits = (EventNode<? super EntityDamageEvent>) parent;
                ofHits.addChild(EventNode.type(HOOK, EventFilter.from(EntityDamageEvent.class, null, null))
                        .setPriority(Math.max(child.getPriority(), Integer.MIN_VALUE + 1) - 1)
                        .addListener(EntityDamageEvent.class, hits::before));
                hooked.put(parent, true);
            }
        }
    }

    private boolean isDamageFeature(String nodeName) {
        // A server may make any number of nodes with names of their own, so only classes' names are kept.
        return nodeName.contains(".") && damageFeatures.computeIfAbsent(nodeName, PvpCombat::namesDamageFeature);
    }

    private static boolean namesDamageFeature(String name) {
        try {
            return DamageFeature.class.isAssignableFrom(Class.forName(name, false, PvpCombat.class.getClassLoader()));
        } catch (ClassNotFoundException _) {
            return false;
        }
    }

    private void onRegenerate(PlayerRegenerateEvent event) {
        Outcome verdict = host.reports().heal(event.getPlayer(), event.getAmount(), "satiated");
        if (verdict.cancelled()) {
            event.setCancelled(true);
        } else {
            event.setAmount(Hits.toFloat(host.reports().healed(event.getPlayer(), verdict.amount(), "satiated")));
        }
    }
}
