package dev.tussle.minestom;

import static dev.tussle.internal.Names.known;

import dev.tussle.Effect;
import dev.tussle.internal.Actions;
import dev.tussle.internal.CustomEvent;
import java.time.Duration;
import java.util.Set;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityProjectile;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.damage.DamageType;
import net.minestom.server.event.EventDispatcher;
import net.minestom.server.event.entity.projectile.ProjectileCollideWithBlockEvent;
import net.minestom.server.event.entity.projectile.ProjectileCollideWithEntityEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.packet.server.play.ParticlePacket;
import net.minestom.server.particle.Particle;
import org.jspecify.annotations.Nullable;

/** Carries out effects in Minestom, which has no explosions or projectile damage of its own. */
final class MinestomActions implements Actions<Instance, Entity> {
    private static final Duration PROJECTILE_LIFE = Duration.ofSeconds(30);
    private static final Duration DROP_LIFE = Duration.ofMinutes(5);

    private final Tussle tussle;

    MinestomActions(Tussle tussle) {
        this.tussle = tussle;
    }

    @Override
    public Set<String> unsupported() {
        return Set.of("game_rule");
    }

    @Override
    public void apply(Entity target, Effect.OnEntity effect, @Nullable Entity other) {
        if (effect instanceof Effect.Heal heal && target instanceof LivingEntity living && !living.isDead()) {
            tussle.heal(living, heal.amount(), "custom");
        } else {
            EntityEffects.apply(target, effect, other);
        }
    }

    @Override
    public @Nullable Entity summon(
            Instance world, Effect.Summon effect, @Nullable Entity owner, @Nullable Entity attack) {
        Fighter mob = new Fighter(kind(effect.kind()));
        mob.setTarget(attack);
        mob.setInstance(world, Convert.pos(effect.position()));
        return mob.isRemoved() ? null : mob;
    }

    /** Whatever its kind, a projectile does twice its speed in damage, as an arrow does. */
    @Override
    public Entity launch(Instance world, Effect.Launch effect, @Nullable Entity shooter) {
        EntityProjectile projectile = new EntityProjectile(shooter, kind(effect.kind()));
        var type = EntityType.ARROW.equals(projectile.getEntityType()) ? DamageType.ARROW : DamageType.MOB_PROJECTILE;
        float amount = (float) Math.ceil(2 * effect.velocity().length());
        projectile
                .eventNode()
                .addListener(ProjectileCollideWithBlockEvent.class, _ -> projectile.remove())
                .addListener(ProjectileCollideWithEntityEvent.class, hit -> {
                    if (hit.getTarget() instanceof LivingEntity victim) {
                        victim.damage(new Damage(type, projectile, shooter, null, amount));
                    }
                    projectile.remove();
                });
        projectile.setInstance(world, Convert.pos(effect.position()));
        projectile.setVelocity(
                Convert.pos(effect.velocity().times(Convert.TICKS_PER_SECOND)).asVec());
        projectile.scheduleRemove(PROJECTILE_LIFE);
        return projectile;
    }

    /** Leaves it to the instance's explosion supplier if it has one. Otherwise it hurts as in the open, and no more. */
    @Override
    public void explode(Instance world, Effect.Explosion effect, @Nullable Entity attacker) {
        Pos centre = Convert.pos(effect.position());
        if (world.getExplosionSupplier() != null) {
            world.explode((float) centre.x(), (float) centre.y(), (float) centre.z(), (float) effect.power());
            return;
        }
        world.sendGroupedPacket(new ParticlePacket(Particle.EXPLOSION_EMITTER, centre, Vec.ZERO, 0, 1));
        double reach = 2 * effect.power();
        for (Entity entity : world.getNearbyEntities(centre, reach)) {
            double impact = 1 - entity.getDistance(centre) / reach;
            if (entity instanceof LivingEntity victim && !victim.equals(attacker) && impact > 0) {
                float amount = (float) ((impact * impact + impact) / 2 * 7 * reach + 1);
                victim.damage(new Damage(DamageType.EXPLOSION, attacker, attacker, centre, amount));
            }
        }
    }

    @Override
    public void drop(Instance world, Effect.DropItem effect) {
        drop(world, Convert.pos(effect.position()), Convert.stack(effect.item()));
    }

    @Override
    public void showParticles(Instance world, Effect.Particle effect) {
        Particle particle = known(Particle.fromKey(effect.particle()), "particle", effect.particle());
        world.sendGroupedPacket(new ParticlePacket(
                particle, Convert.pos(effect.position()), new Vec(effect.spread()), 0, effect.count()));
    }

    @Override
    public void setGameRule(Instance world, Effect.GameRule effect) {
        throw new UnsupportedOperationException("Minestom has no game rules");
    }

    @Override
    public void runAsConsole(String command) {
        var commands = MinecraftServer.getCommandManager();
        commands.execute(commands.getConsoleSender(), command);
    }

    @Override
    public void publish(CustomEvent<Instance, Entity> event) {
        EventDispatcher.call(new TussleCustomEvent(event));
    }

    @Override
    public Runnable registerCommand(String name) {
        return MinestomCommands.registerModule(tussle.host(), name);
    }

    static void drop(Instance world, Pos position, ItemStack stack) {
        if (!stack.isAir()) {
            ItemEntity item = new ItemEntity(stack);
            item.setPickupDelay(Duration.ofMillis(500));
            item.setInstance(world, position);
            item.scheduleRemove(DROP_LIFE);
        }
    }

    private static EntityType kind(String id) {
        EntityType kind = EntityType.fromKey(id);
        return known(EntityType.PLAYER.equals(kind) ? null : kind, "kind of entity", id);
    }
}
