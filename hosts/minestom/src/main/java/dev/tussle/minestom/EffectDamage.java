package dev.tussle.minestom;

import net.minestom.server.entity.Entity;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.damage.DamageType;
import net.minestom.server.registry.RegistryKey;
import org.jspecify.annotations.Nullable;

/** The hit of a {@code damage} effect, which ignores the difficulty and invulnerability ticks. */
final class EffectDamage extends Damage {
    final boolean noKnockback;
    private boolean ignoresNextChange;

    EffectDamage(RegistryKey<DamageType> type, @Nullable Entity attacker, float amount, boolean noKnockback) {
        super(type, attacker, attacker, null, amount);
        this.noKnockback = noKnockback;
    }

    /** For a combat library that is about to scale it by the difficulty. */
    void ignoreNextChange() {
        ignoresNextChange = true;
    }

    @Override
    public void setAmount(float amount) {
        if (!ignoresNextChange) {
            super.setAmount(amount);
        }
        ignoresNextChange = false;
    }
}
