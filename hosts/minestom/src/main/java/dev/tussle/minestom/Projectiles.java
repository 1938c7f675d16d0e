package dev.tussle.minestom;

import dev.tussle.Vector;
import java.time.Duration;
import java.util.Map;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityProjectile;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.damage.DamageType;
import net.minestom.server.event.entity.projectile.ProjectileCollideWithBlockEvent;
import net.minestom.server.event.entity.projectile.ProjectileCollideWithEntityEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.item.Material;
import org.jspecify.annotations.Nullable;

/** Projectiles that hurt, which Minestom's do not. Whatever its kind, one does twice its speed in damage, as an arrow does. */
final class Projectiles {
    private static final Duration LIFE = Duration.ofSeconds(30);

    /** Of a mob's shot, in blocks a tick. */
    private static final double SHOT_SPEED = 1.6;

    /** What the kinds shoot that do not shoot arrows. */
    private static final Map<EntityType, EntityType> SHOTS = Map.of(
            EntityType.BLAZE, EntityType.SMALL_FIREBALL,
            EntityType.GHAST, EntityType.FIREBALL,
            EntityType.WITHER, EntityType.WITHER_SKULL,
            EntityType.SNOW_GOLEM, EntityType.SNOWBALL,
            EntityType.LLAMA, EntityType.LLAMA_SPIT,
            EntityType.TRADER_LLAMA, EntityType.LLAMA_SPIT,
            EntityType.SHULKER, EntityType.SHULKER_BULLET,
            EntityType.BREEZE, EntityType.BREEZE_WIND_CHARGE,
            EntityType.WITCH, EntityType.SPLASH_POTION);

    private Projectiles() {}

    static EntityProjectile make(EntityType kind, @Nullable Entity shooter, double speed) {
        EntityProjectile projectile = new EntityProjectile(shooter, kind);
        var type = EntityType.ARROW.equals(kind) ? DamageType.ARROW : DamageType.MOB_PROJECTILE;
        float amount = (float) Math.ceil(2 * speed);
        projectile
                .eventNode()
                .addListener(ProjectileCollideWithBlockEvent.class, _ -> projectile.remove())
                .addListener(ProjectileCollideWithEntityEvent.class, hit -> {
                    if (hit.getTarget() instanceof LivingEntity victim) {
                        victim.damage(new Damage(type, projectile, shooter, null, amount));
                    }
                    projectile.remove();
                });
        return projectile;
    }

    static void send(EntityProjectile projectile, Instance world, Pos from, Vector velocity) {
        projectile.setInstance(world, from);
        // One of the server's listeners may have refused it.
        if (projectile.getInstance() != null) {
            projectile.setVelocity(Convert.velocity(velocity));
            projectile.scheduleRemove(LIFE);
        }
    }

    /** A mob shoots at the middle of its target, and aims high enough for the fall. */
    static void shoot(LivingEntity mob, Entity target) {
        EntityType kind = mob.getItemInMainHand().material().equals(Material.TRIDENT)
                ? EntityType.TRIDENT
                : SHOTS.getOrDefault(Disguises.realType(mob), EntityType.ARROW);
        EntityProjectile projectile = make(kind, mob, SHOT_SPEED);
        Pos from = mob.getPosition().add(0, mob.getEyeHeight(), 0);
        Vec way = target.getPosition()
                .add(0, target.getBoundingBox().height() / 2, 0)
                .sub(from)
                .asVec();
        double ticks = way.length() / SHOT_SPEED;
        double fall = projectile.getAerodynamics().gravity() * ticks * (ticks + 1) / 2;
        Vec velocity = way.add(0, fall, 0).normalize().mul(SHOT_SPEED);
        send(projectile, mob.getInstance(), from, Convert.vector(velocity));
    }
}
