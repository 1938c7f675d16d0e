package dev.tussle.minestom;

import static io.github.togar2.pvp.feature.damage.VanillaDamageFeature.LAST_DAMAGE_AMOUNT;
import static io.github.togar2.pvp.feature.damage.VanillaDamageFeature.NEW_DAMAGE_TIME;

import dev.tussle.Outcome;
import dev.tussle.Stage;
import dev.tussle.adapter.Hit;
import dev.tussle.adapter.Host;
import io.github.togar2.pvp.damage.DamageTypeInfo;
import io.github.togar2.pvp.events.DamageBlockEvent;
import io.github.togar2.pvp.events.EntityKnockbackEvent;
import io.github.togar2.pvp.events.FinalAttackEvent;
import io.github.togar2.pvp.events.FinalDamageEvent;
import io.github.togar2.pvp.feature.block.VanillaBlockFeature;
import io.github.togar2.pvp.feature.config.FeatureConfiguration;
import java.util.Map;
import java.util.Objects;
import net.kyori.adventure.key.Key;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.potion.PotionEffect;
import net.minestom.server.tag.Tag;
import net.minestom.server.world.Difficulty;
import org.jspecify.annotations.Nullable;

/**
 * The course of a hit under MinestomPvP. One listener of that library does everything from the difficulty to the totem,
 * so rules are asked {@link #before} it, and the hit is reported as certain from the event that it sends part of the way.
 */
final class PvpHits {
    /** On a victim, while the library has a hit on it in hand. */
    private static final Tag<Course> COURSE = Tag.Transient("tussle:course");

    /** On an attacker: the id of the entity that its critical blow is about to strike. */
    private static final Tag<Integer> CRITICAL_ON = Tag.Transient("tussle:critical_on");

    private static final String BLOCKED = "blocked";
    private static final Key HURT_BY_COLD = Key.key("freeze_hurts_extra_types");

    private final Host<Instance, Entity> host;
    private final Hits hits;

    /** Only asked whether a shield is in the way. */
    private final VanillaBlockFeature shields = new VanillaBlockFeature(new FeatureConfiguration());

    /** A server may have the library and not use it. Its hits are then spared the reading of a tag. */
    private volatile boolean hasHadHits;

    PvpHits(Host<Instance, Entity> host, Hits hits) {
        this.host = host;
        this.hits = hits;
        shields.initDependencies();
    }

    void onAttack(FinalAttackEvent event) {
        event.getEntity()
                .setTag(CRITICAL_ON, event.isCritical() ? event.getTarget().getEntityId() : null);
    }

    void before(EntityDamageEvent event) {
        LivingEntity victim = event.getEntity();
        if (host.map(victim.getInstance()) == null) {
            return;
        }
        Damage damage = event.getDamage();
        Course course = new Course(event, victim.getTag(COURSE));
        victim.setTag(COURSE, course);
        hasHadHits = true;
        DamageTypeInfo type = DamageTypeInfo.of(damage.getType());
        boolean isScaled = victim instanceof Player && type.shouldScaleWithDifficulty(damage);
        boolean isEffect = damage instanceof EffectDamage;
        Difficulty difficulty = isScaled && !isEffect ? MinecraftServer.getDifficulty() : Difficulty.NORMAL;
        if (hits.isByTheStunned(damage)
                || difficulty == Difficulty.PEACEFUL
                || (type.fire() && victim.hasEffect(PotionEffect.FIRE_RESISTANCE))) {
            event.setCancelled(true);
            return;
        }

        float raw = scale(damage.getAmount(), difficulty);
        float factor = factorBeforeImmunity(victim, type);
        course.wasImmune = !isEffect && course.immuneUntil != null && victim.getAliveTicks() < course.immuneUntil;
        double last = Objects.requireNonNullElse(course.lastAmount, 0f) / (double) factor;
        if (course.wasImmune && raw <= last) {
            event.setCancelled(true);
            return;
        }
        Hit<Entity> hit =
                Hits.describe(victim, damage, isCritical(damage, victim) ? Map.of("critical", true) : Map.of(), true);
        boolean facesShield = shields.isDamageBlocked(victim, damage);
        hit = facesShield ? hit.with(BLOCKED, true) : hit;
        Outcome verdict = host.reports().hurt(course.wasImmune ? hit.with(Hit.IMMUNITY, last) : hit, raw);
        if (verdict.cancelled()) {
            event.setCancelled(true);
            return;
        }

        course.hit = hit;
        course.stage = verdict.stage();
        course.amount = Hits.toFloat(verdict.amount());
        // The library raises no shield against 0.
        course.isBlocked = facesShield && course.amount == 0 && course.stage == Stage.BASE;
        course.toRemember = raw * factor;
        if (course.amount != raw) {
            damage.setAmount(unscale(course.amount, difficulty));
        }
        if (damage instanceof EffectDamage effect) {
            victim.removeTag(NEW_DAMAGE_TIME);
            if (isScaled) {
                effect.ignoreNextChange();
            }
        } else if (course.wasImmune) {
            // The verdict is already what is beyond the last hit. Even 0 must land, so that it is remembered.
            victim.setTag(LAST_DAMAGE_AMOUNT, -Float.MIN_VALUE);
        }
    }

    void onBlock(DamageBlockEvent event) {
        Course course = event.getEntity().getTag(COURSE);
        if (course != null) {
            event.setCancelled(course.stage == Stage.FINAL);
            course.isBlocked = !event.isCancelled() && event.getResultingDamage() == 0;
        }
    }

    void onKnockback(EntityKnockbackEvent event) {
        Course course = event.getEntity().getTag(COURSE);
        event.setCancelled(
                course != null && course.event.getDamage() instanceof EffectDamage effect && effect.noKnockback);
    }

    /** Armour, enchantments and Resistance have had their parts. Absorption and totems come next. */
    void onFinal(FinalDamageEvent event) {
        LivingEntity victim = event.getEntity();
        Course course = victim.getTag(COURSE);
        if (course == null || course.hit == null) {
            return;
        }
        if (course.isBlocked && course.wasImmune) {
            event.setCancelled(true);
            return;
        }
        Damage damage = event.getDamage();
        if (course.stage == Stage.FINAL) {
            damage.setAmount(course.amount);
        } else if (damage.getAmount() < Float.MIN_NORMAL) {
            damage.setAmount(0);
        }
        Hit<Entity> hit = course.isBlocked || course.hit.notes().containsKey(BLOCKED)
                ? course.hit.with(BLOCKED, course.isBlocked)
                : course.hit;
        if (Hits.healthCost(victim, damage.getAmount(), course.stage) >= victim.getHealth()
                && hasTotem(victim, damage)) {
            hit = hit.with(Hit.TOTEM, true);
        }
        Integer immunityTicks = victim.getTag(Flags.IMMUNITY_TICKS);
        if (immunityTicks != null) {
            event.setInvulnerabilityTicks(immunityTicks);
        }
        course.hasLanded = true;
        hits.land(hit, damage, course.stage);
    }

    /** Listens last, even to a hit that has been cancelled. The library may not run where the victim is. */
    void after(EntityDamageEvent event) {
        LivingEntity victim = event.getEntity();
        Course course = hasHadHits ? victim.getTag(COURSE) : null;
        if (course == null || !course.event.equals(event)) {
            hits.onDamage(event);
            return;
        }
        victim.setTag(COURSE, course.outer);
        // An effect's hit leaves the invulnerability ticks as they were.
        if (course.hasLanded && !(event.getDamage() instanceof EffectDamage)) {
            victim.setTag(LAST_DAMAGE_AMOUNT, course.isBlocked ? 0 : course.toRemember);
        } else if (course.hit != null) {
            victim.setTag(LAST_DAMAGE_AMOUNT, course.lastAmount);
            victim.setTag(NEW_DAMAGE_TIME, course.immuneUntil);
        }
    }

    private static boolean isCritical(Damage damage, LivingEntity victim) {
        Entity source = damage.getSource();
        return source != null && Objects.equals(source.getAndSetTag(CRITICAL_ON, null), victim.getEntityId());
    }

    private static boolean hasTotem(LivingEntity victim, Damage damage) {
        return !DamageTypeInfo.of(damage.getType()).outOfWorld()
                && (victim.getItemInMainHand().has(DataComponents.DEATH_PROTECTION)
                        || victim.getItemInOffHand().has(DataComponents.DEATH_PROTECTION));
    }

    /** What the game multiplies a hit by before it compares it with the last. */
    private static float factorBeforeImmunity(LivingEntity victim, DamageTypeInfo type) {
        if (type.freeze()) {
            var kinds = EntityType.staticRegistry().getTag(HURT_BY_COLD);
            return kinds != null && kinds.contains(victim.getEntityType().asKey()) ? 5 : 1;
        }
        return type.damagesHelmet() && !victim.getHelmet().isAir() ? 0.75f : 1;
    }

    private static float scale(float amount, Difficulty difficulty) {
        return switch (difficulty) {
            case EASY -> Math.min(amount / 2 + 1, amount);
            case HARD -> amount * 3 / 2;
            case PEACEFUL, NORMAL -> amount;
        };
    }

    /** What the library will scale to this amount, or to the next above it. */
    private static float unscale(float amount, Difficulty difficulty) {
        float unscaled = Hits.toFloat(
                switch (difficulty) {
                    case EASY -> Math.max((amount - 1.0) * 2, amount);
                    case HARD -> amount / 1.5;
                    case PEACEFUL, NORMAL -> amount;
                });
        return scale(unscaled, difficulty) < amount ? Math.nextUp(unscaled) : unscaled;
    }

    /** What is known of one hit between the library's events. */
    private static final class Course {
        final EntityDamageEvent event;
        final long tick;

        /** A listener may hurt the victim again in the middle of a hit. */
        final @Nullable Course outer;

        final @Nullable Long immuneUntil;
        final @Nullable Float lastAmount;

        /** Null if the game ignores the hit, or the rules have cancelled it. */
        @Nullable
        Hit<Entity> hit;

        Stage stage = Stage.BASE;
        float amount;
        float toRemember;
        boolean wasImmune;
        boolean isBlocked;
        boolean hasLanded;

        Course(EntityDamageEvent event, @Nullable Course outer) {
            this.event = event;
            this.tick = event.getEntity().getAliveTicks();
            // An older one was cut short by a listener that threw.
            this.outer = outer != null && outer.tick == tick ? outer : null;
            this.immuneUntil = event.getEntity().getTag(NEW_DAMAGE_TIME);
            this.lastAmount = event.getEntity().getTag(LAST_DAMAGE_AMOUNT);
        }
    }
}
