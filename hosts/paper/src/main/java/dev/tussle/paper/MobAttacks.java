package dev.tussle.paper;

import com.destroystokyo.paper.entity.RangedEntity;
import org.bukkit.Bukkit;
import org.bukkit.Material;
import org.bukkit.attribute.Attribute;
import org.bukkit.damage.DamageSource;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.AbstractSkeleton;
import org.bukkit.entity.Arrow;
import org.bukkit.entity.Blaze;
import org.bukkit.entity.Creeper;
import org.bukkit.entity.Illusioner;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Pillager;
import org.bukkit.entity.SmallFireball;
import org.bukkit.util.Vector;

/** The blows and shots of one mob that has been given goals. Each does nothing until the last has cooled down. */
final class MobAttacks {
    private static final int STRIKE_TICKS = 20;
    private static final int SHOT_TICKS = 40;
    private static final double PLAIN_DAMAGE = 2;

    /** How far beyond its sides a mob reaches. */
    private static final double REACH = 0.83;

    private static final double ARROW_SPEED = 1.6;

    /** How much higher an arrow is aimed for each block that it has to fly. */
    private static final double ARROW_LIFT = 0.2;

    private static final double FIREBALL_SPEED = 0.1;

    private final Mob mob;
    private int nextAttack;

    MobAttacks(Mob mob) {
        this.mob = mob;
    }

    boolean reaches(LivingEntity target) {
        return mob.getBoundingBox().expand(REACH, 0, REACH).overlaps(target.getBoundingBox())
                && mob.hasLineOfSight(target);
    }

    void strike(LivingEntity target) {
        if (Bukkit.getCurrentTick() < nextAttack || !reaches(target)) {
            return;
        }
        nextAttack = Bukkit.getCurrentTick() + STRIKE_TICKS;
        // The game's attack throws for a mob without this attribute, such as a cow.
        if (mob.getAttribute(Attribute.ATTACK_DAMAGE) == null) {
            Attributes.set(mob, Attribute.ATTACK_DAMAGE, PLAIN_DAMAGE);
        }
        mob.swingMainHand();
        if (mob instanceof Creeper) {
            // Its own attack does nothing.
            var blow = DamageSource.builder(DamageType.MOB_ATTACK)
                    .withDirectEntity(mob)
                    .withCausingEntity(mob);
            target.damage(mob.getAttribute(Attribute.ATTACK_DAMAGE).getValue(), blow.build());
        } else {
            mob.attack(target);
        }
    }

    void shoot(LivingEntity target) {
        if (Bukkit.getCurrentTick() < nextAttack) {
            return;
        }
        nextAttack = Bukkit.getCurrentTick() + SHOT_TICKS;
        Vector way = target.getBoundingBox()
                .getCenter()
                .subtract(mob.getEyeLocation().toVector());
        if (mob instanceof RangedEntity shooter && hasOwnShot()) {
            shooter.rangedAttack(target, 1);
        } else if (mob instanceof Blaze && !way.isZero()) {
            Vector push = way.normalize().multiply(FIREBALL_SPEED);
            mob.launchProjectile(SmallFireball.class, push, fireball -> fireball.setAcceleration(push));
        } else if (!way.isZero()) {
            way.setY(way.getY() + ARROW_LIFT * Math.hypot(way.getX(), way.getZ()));
            mob.launchProjectile(Arrow.class, way.normalize().multiply(ARROW_SPEED));
        }
    }

    /** An archer's own shot needs a bow, and a pillager's a crossbow that its own goal has loaded. */
    private boolean hasOwnShot() {
        return (mob instanceof AbstractSkeleton || mob instanceof Illusioner)
                ? mob.getEquipment().getItemInMainHand().getType() == Material.BOW
                : !(mob instanceof Pillager);
    }
}
