package dev.tussle.minestom;

import dev.tussle.Details.ItemDetail;
import dev.tussle.Item;
import dev.tussle.Outcome;
import dev.tussle.Stage;
import dev.tussle.adapter.Hit;
import dev.tussle.adapter.Host;
import java.util.Map;
import java.util.Objects;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.instance.Instance;
import org.jspecify.annotations.Nullable;

/** The course of a hit in Minestom itself, which has absorption and nothing else between a hit and health. */
final class Hits {
    private final Host<Instance, Entity> host;

    Hits(Host<Instance, Entity> host) {
        this.host = host;
    }

    /** Asks the rules about a hit that every other listener has let through, and lands it. */
    void onDamage(EntityDamageEvent event) {
        Damage damage = event.getDamage();
        if (isByTheStunned(damage)) {
            event.setCancelled(true);
        } else if (!event.isCancelled()
                && !host.reports().ignores(event.getEntity(), attacker(damage), damage.getAmount())) {
            ask(event, damage);
        }
    }

    boolean isByTheStunned(Damage damage) {
        return damage.getAttacker() != null && host.isStunned(damage.getAttacker()) && Stunning.stops(damage);
    }

    private void ask(EntityDamageEvent event, Damage damage) {
        Hit<Entity> hit = describe(event.getEntity(), damage, Map.of(), false);
        Outcome verdict = host.reports().hurt(hit, damage.getAmount());
        if (verdict.cancelled()) {
            event.setCancelled(true);
        } else {
            damage.setAmount(toFloat(verdict.amount()));
            land(hit, damage, verdict.stage());
        }
    }

    /** Reports a hit that only absorption can still reduce, and leaves in it the amount that the game must take. */
    void land(Hit<Entity> hit, Damage damage, Stage stage) {
        LivingEntity victim = (LivingEntity) hit.victim();
        // Rules may protect an armour stand, but it has no health to lose.
        if (Disguises.realType(victim).equals(EntityType.ARMOR_STAND)) {
            return;
        }
        float lost = healthCost(victim, damage.getAmount(), stage);
        float taken = toFloat(host.reports().damaged(hit, lost));
        float absorption = absorption(victim);
        if (stage == Stage.FINAL && absorption > 0 && taken < victim.getHealth()) {
            // Minestom would take it from absorption.
            damage.setAmount(0);
            victim.setHealth(victim.getHealth() - taken);
        } else if (absorption > 0 && taken >= victim.getHealth()) {
            // Rounding must not leave a sliver of health.
            damage.setAmount(Math.nextUp(taken + absorption));
        } else if (taken != lost) {
            damage.setAmount(taken + Math.min(absorption, damage.getAmount()));
        }
    }

    /** The health that an amount takes, once absorption has had its part. */
    static float healthCost(LivingEntity victim, float amount, Stage stage) {
        return Math.max(0, stage == Stage.FINAL ? amount : amount - absorption(victim));
    }

    static Hit<Entity> describe(
            LivingEntity victim, Damage damage, Map<String, Object> notes, boolean hasInvulnerability) {
        Entity source = damage.getSource();
        Entity attacker = attacker(damage);
        var origin = damage.getSourcePosition();
        return new Hit<>(
                victim,
                Convert.id(damage.getType()),
                attacker,
                source,
                detail -> weapon(attacker, source, detail),
                origin == null ? null : Convert.vector(origin),
                notes,
                hasInvulnerability);
    }

    static float toFloat(double amount) {
        return (float) Math.min(amount, Float.MAX_VALUE);
    }

    /** MinestomPvP calls an arrow that nobody shot its own attacker. */
    private static @Nullable Entity attacker(Damage damage) {
        Entity attacker = damage.getAttacker();
        return attacker instanceof LivingEntity || !Objects.equals(attacker, damage.getSource()) ? attacker : null;
    }

    private static @Nullable Item weapon(@Nullable Entity attacker, @Nullable Entity source, ItemDetail detail) {
        if (source != null && source.getEntityType().equals(EntityType.TRIDENT)) {
            return Item.of("minecraft:trident");
        }
        return attacker instanceof LivingEntity holder ? Convert.item(holder.getItemInMainHand(), detail) : null;
    }

    private static float absorption(LivingEntity victim) {
        return victim instanceof Player player ? player.getAdditionalHearts() : 0;
    }
}
