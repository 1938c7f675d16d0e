package dev.tussle.paper;

import dev.tussle.Details.ItemDetail;
import dev.tussle.Item;
import dev.tussle.Outcome;
import dev.tussle.Stage;
import dev.tussle.adapter.Hit;
import dev.tussle.adapter.Host;
import dev.tussle.adapter.Names;
import io.papermc.paper.datacomponent.DataComponentTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.damage.DamageSource;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.AbstractArrow;
import org.bukkit.entity.Ageable;
import org.bukkit.entity.ArmorStand;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Projectile;
import org.bukkit.entity.Trident;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.entity.EntityDamageByEntityEvent;
import org.bukkit.event.entity.EntityDamageEvent;
import org.bukkit.event.entity.EntityDeathEvent;
import org.bukkit.event.entity.EntityRegainHealthEvent;
import org.bukkit.event.entity.EntityTargetEvent.TargetReason;
import org.bukkit.event.entity.EntityTargetLivingEntityEvent;
import org.bukkit.event.entity.PlayerDeathEvent;
import org.bukkit.inventory.EntityEquipment;
import org.bukkit.inventory.ItemStack;
import org.bukkit.tag.DamageTypeTags;
import org.jspecify.annotations.Nullable;

/**
 * Passes hits, healing and deaths to the map of their world. Modules decide at the highest priority, so that what
 * another plugin has cancelled never reaches them, and hear what happened at the monitoring one. This is registered
 * after other plugins have started, so it is the last at each priority.
 */
final class CombatListener implements Listener {
    private final Host<World, Entity> host;
    private final EffectHits effectHits;

    /** For each hit that the rules have changed, until it is decided: what Paper would have remembered without them. */
    private final Map<EntityDamageEvent, Double> unchanged = new HashMap<>();

    CombatListener(Host<World, Entity> host, EffectHits effectHits) {
        this.host = host;
        this.effectHits = effectHits;
    }

    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onHurt(EntityDamageEvent event) {
        if (!(event.getEntity() instanceof LivingEntity victim) || !canBeHurt(victim)) {
            return;
        }
        Hit<Entity> hit = hit(event);
        if (hit.source() != null && host.isStunned(hit.source()) && isBlow(event)) {
            event.setCancelled(true);
            return;
        }
        if (DamageModifiers.isInInvulnerabilityTicks(event, victim)) {
            hit = hit.with(Hit.IMMUNITY, DamageModifiers.lastHit(event));
        }
        Outcome verdict = host.reports().hurt(hit, Math.max(0, event.getDamage()));
        double amount = Math.min(verdict.amount(), Float.MAX_VALUE);
        if (verdict.cancelled()) {
            event.setCancelled(true);
        } else if (verdict.stage() == Stage.FINAL) {
            unchanged.put(event, DamageModifiers.remembered(event));
            DamageModifiers.setFinal(event, amount);
        } else if (amount + DamageModifiers.lastHit(event) != event.getDamage()) {
            unchanged.put(event, DamageModifiers.remembered(event));
            DamageModifiers.setBase(event, amount);
        }
    }

    @EventHandler(priority = EventPriority.MONITOR)
    void onDamaged(EntityDamageEvent event) {
        Double remembered = unchanged.remove(event);
        if (event.isCancelled() || !(event.getEntity() instanceof LivingEntity victim) || !canBeHurt(victim)) {
            return;
        }
        if (remembered != null) {
            DamageModifiers.setRemembered(event, remembered);
        }
        // The game takes it as a float, and the core must agree on whether that kills.
        double amount = Math.clamp((float) event.getFinalDamage(), 0, Float.MAX_VALUE);
        boolean isSaved = amount >= victim.getHealth() && hasTotem(victim, event.getDamageSource());
        double taken = host.reports().damaged(isSaved ? hit(event).with(Hit.TOTEM, true) : hit(event), amount);
        if (taken != amount) {
            DamageModifiers.setHealthLost(event, taken);
        }
    }

    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onHeal(EntityRegainHealthEvent event) {
        if (isRuled(event.getEntity())) {
            Outcome verdict = host.reports()
                    .heal(event.getEntity(), Math.max(0, event.getAmount()), Names.of(event.getRegainReason()));
            event.setCancelled(verdict.cancelled());
            event.setAmount(Math.min(verdict.amount(), Float.MAX_VALUE));
        }
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    void onHealed(EntityRegainHealthEvent event) {
        if (isRuled(event.getEntity())) {
            event.setAmount(host.reports()
                    .healed(event.getEntity(), Math.max(0, event.getAmount()), Names.of(event.getRegainReason())));
        }
    }

    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onDeath(EntityDeathEvent event) {
        LivingEntity victim = event.getEntity();
        if (!isRuled(victim)) {
            return;
        }
        Outcome outcome = host.reports()
                .death(
                        hit(victim, event.getDamageSource(), Map.of()),
                        () -> event instanceof PlayerDeathEvent death
                                ? death.deathMessage()
                                : NewerApi.deathMessage(victim),
                        () -> items(event.getDrops()),
                        Math.max(0, event.getDroppedExp()));

        if (outcome.message() != null && event instanceof PlayerDeathEvent death) {
            death.deathMessage(outcome.message().plain().isEmpty() ? null : Convert.text(outcome.message()));
        }
        if (outcome.experience() != null) {
            event.setDroppedExp(outcome.experience());
        }
        if (outcome.drops() != null) {
            replaceDrops(event.getDrops(), outcome.drops());
        }
    }

    /** The same event tells of a mob that follows food or its parent. */
    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onTarget(EntityTargetLivingEntityEvent event) {
        boolean isFollowing = event.getReason() == TargetReason.TEMPT
                || (event.getReason() == TargetReason.FOLLOW_LEADER && event.getEntity() instanceof Ageable);
        if (!isFollowing && event.getTarget() != null && event.getEntity() instanceof Mob mob) {
            event.setCancelled(!mayTarget(mob, event.getTarget()));
        }
    }

    /** A mob with a brain takes no target from us, so it may pick any of its enemies for itself. */
    private boolean mayTarget(Mob mob, LivingEntity target) {
        return host.mayTarget(mob, target) || (MobKinds.hasBrain(mob) && host.isEnemy(mob, target));
    }

    /** Whether whoever touched the victim struck of its own accord. */
    private boolean isBlow(EntityDamageEvent event) {
        DamageType type = event.getDamageSource().getDamageType();
        return !effectHits.isLandingOn(event.getEntity())
                && !type.equals(DamageType.THORNS)
                && !DamageTypeTags.IS_EXPLOSION.isTagged(type);
    }

    private boolean isRuled(Entity entity) {
        return entity instanceof LivingEntity && host.map(entity.getWorld()) != null;
    }

    /** An armour stand has an event for every hit, each tick if it is in a wall, and then ignores the amount. */
    private boolean canBeHurt(LivingEntity entity) {
        return isRuled(entity) && !(entity instanceof ArmorStand);
    }

    private static boolean hasTotem(LivingEntity victim, DamageSource source) {
        EntityEquipment held = victim.getEquipment();
        return held != null
                && (held.getItemInMainHand().hasData(DataComponentTypes.DEATH_PROTECTION)
                        || held.getItemInOffHand().hasData(DataComponentTypes.DEATH_PROTECTION))
                && !DamageTypeTags.BYPASSES_INVULNERABILITY.isTagged(source.getDamageType());
    }

    /**
     * Leaves in the list each drop that is unchanged. An event may hold only part of its data, and Paper remembers how
     * to drop it, as with a wither's star that never despawns.
     */
    private void replaceDrops(List<ItemStack> drops, List<Item> wanted) {
        List<Item> added = new ArrayList<>(wanted);
        for (int index = drops.size() - 1; index >= 0; index--) {
            if (!added.remove(item(drops.get(index)))) {
                drops.remove(index);
            }
        }
        added.forEach(item -> host.attempt("making a drop", () -> drops.add(Convert.stack(item))));
    }

    private static List<Item> items(List<@Nullable ItemStack> stacks) {
        return stacks.stream().map(CombatListener::item).toList();
    }

    private static Item item(@Nullable ItemStack stack) {
        return item(stack, ItemDetail.WHOLE);
    }

    private static Item item(@Nullable ItemStack stack, ItemDetail detail) {
        return Convert.item(stack == null ? ItemStack.empty() : stack, detail);
    }

    private static Hit<Entity> hit(EntityDamageEvent event) {
        return hit(event.getEntity(), event.getDamageSource(), notes(event));
    }

    private static Hit<Entity> hit(Entity victim, DamageSource source, Map<String, Object> notes) {
        Entity direct = source.getDirectEntity();
        Location origin = source.getDamageLocation();
        return new Hit<>(
                victim,
                Convert.id(source.getDamageType()),
                attacker(source),
                direct,
                detail -> item(weapon(direct), detail),
                origin == null ? null : Convert.vector(origin),
                notes,
                true);
    }

    private static @Nullable Entity attacker(DamageSource source) {
        return switch (source.getCausingEntity()) {
            // A trident with no owner names itself as responsible.
            case Projectile ownerless -> null;
            // A `damage` effect on Peaceful names its mob only as what struck.
            case null -> source.getDirectEntity() instanceof LivingEntity striker ? striker : null;
            default -> source.getCausingEntity();
        };
    }

    /** By the time a projectile lands, its shooter may be holding something else. */
    private static @Nullable ItemStack weapon(@Nullable Entity direct) {
        return switch (direct) {
            case Trident trident -> trident.getItemStack();
            case AbstractArrow arrow -> arrow.getWeapon();
            case LivingEntity living
            when living.getEquipment() != null -> living.getEquipment().getItemInMainHand();
            case null, default -> null;
        };
    }

    private static Map<String, Object> notes(EntityDamageEvent event) {
        return Map.of(
                "critical",
                event instanceof EntityDamageByEntityEvent blow && blow.isCritical(),
                "blocked",
                DamageModifiers.isBlocked(event));
    }
}
