package dev.tussle.paper;

import com.google.common.base.Function;
import io.papermc.paper.datacomponent.DataComponentTypes;
import io.papermc.paper.event.entity.EntityKnockbackEvent;
import java.util.EnumMap;
import java.util.Map;
import org.bukkit.damage.DamageSource;
import org.bukkit.entity.ArmorStand;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Player;
import org.bukkit.event.entity.EntityDamageEvent;
import org.bukkit.event.entity.EntityDamageEvent.DamageCause;
import org.bukkit.event.entity.EntityDamageEvent.DamageModifier;
import org.bukkit.inventory.ItemStack;
import org.bukkit.tag.DamageTypeTags;
import org.bukkit.util.Vector;

/** The course of a hit in Paper: its invulnerability ticks, its event with the modifiers, a totem and the event of its push. */
@SuppressWarnings({"deprecation", "removal"}) // The modifiers are how the server makes a damage event.
final class MockHit {
    private MockHit() {}

    /** Fires a hit through some armour, and applies it. Null if the invulnerability ticks stop it before the event. */
    static EntityDamageEvent land(
            LivingEntity victim, float amount, DamageSource source, Function<Double, Double> armor) {
        if (victim instanceof ArmorStand) {
            var ignored = new EntityDamageEvent(victim, DamageCause.CUSTOM, source, amount);
            ignored.callEvent();
            return ignored;
        }
        boolean isImmune = victim.getNoDamageTicks() > victim.getMaximumNoDamageTicks() / 2.0;
        if (isImmune && amount <= victim.getLastDamage()) {
            return null;
        }
        EntityDamageEvent event = event(victim, amount, isImmune ? (float) victim.getLastDamage() : 0, source, armor);
        if (!event.callEvent()) {
            return event;
        }
        victim.setLastDamageCause(event);
        victim.setAbsorptionAmount(
                Math.max(0, victim.getAbsorptionAmount() + event.getDamage(DamageModifier.ABSORPTION)));
        // It is the changed amount that is remembered, whatever a listener has set.
        victim.setLastDamage((float) event.getDamage() + (float) event.getDamage(DamageModifier.BLOCKING));
        if (!isImmune) {
            victim.setNoDamageTicks(victim.getMaximumNoDamageTicks());
        }
        float left = (float) victim.getHealth() - (float) event.getFinalDamage();
        victim.setHealth(left > 0 ? left : spendTotem(victim, source) ? 1 : 0);
        if (!isImmune && source.getDirectEntity() != null) {
            new EntityKnockbackEvent(victim, EntityKnockbackEvent.Cause.ENTITY_ATTACK, new Vector()).callEvent();
        }
        return event;
    }

    private static EntityDamageEvent event(
            LivingEntity victim, double amount, float last, DamageSource source, Function<Double, Double> armor) {
        Map<DamageModifier, Function<Double, Double>> steps = new EnumMap<>(DamageModifier.class);
        steps.put(DamageModifier.BASE, damage -> 0.0);
        // A hit that a plugin lowers to less than the last one is not reduced at all.
        steps.put(DamageModifier.INVULNERABILITY_REDUCTION, damage -> damage.floatValue() < last ? 0.0 : -last);
        if (victim instanceof Player player) {
            boolean blocks = player.isBlocking() && !DamageTypeTags.BYPASSES_SHIELD.isTagged(source.getDamageType());
            steps.put(DamageModifier.BLOCKING, damage -> blocks ? -damage : 0);
        }
        steps.put(DamageModifier.ARMOR, armor);
        steps.put(DamageModifier.MAGIC, damage -> 0.0);
        steps.put(DamageModifier.ABSORPTION, damage -> -Math.min(damage, victim.getAbsorptionAmount()));

        Map<DamageModifier, Double> modifiers = new EnumMap<>(DamageModifier.class);
        double left = amount;
        for (var step : steps.entrySet()) {
            modifiers.put(step.getKey(), (double) step.getValue().apply(left).floatValue());
            left += modifiers.get(step.getKey());
        }
        modifiers.put(DamageModifier.BASE, amount);
        return new EntityDamageEvent(victim, DamageCause.CUSTOM, source, modifiers, steps);
    }

    private static boolean spendTotem(LivingEntity victim, DamageSource source) {
        boolean saves = victim.getEquipment().getItemInOffHand().hasData(DataComponentTypes.DEATH_PROTECTION)
                && !DamageTypeTags.BYPASSES_INVULNERABILITY.isTagged(source.getDamageType());
        if (saves) {
            victim.getEquipment().setItemInOffHand(ItemStack.empty());
        }
        return saves;
    }
}
