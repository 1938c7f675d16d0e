package dev.tussle.minestom;

import static dev.tussle.adapter.Names.known;

import dev.tussle.Effect;
import dev.tussle.Worlds;
import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Commands;
import dev.tussle.adapter.CustomEvent;
import dev.tussle.adapter.Host;
import dev.tussle.adapter.Scene;
import java.util.Set;
import java.util.function.Supplier;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityProjectile;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.damage.DamageType;
import net.minestom.server.event.EventDispatcher;
import net.minestom.server.instance.ExplosionSupplier;
import net.minestom.server.instance.Instance;
import net.minestom.server.network.packet.server.play.ParticlePacket;
import net.minestom.server.particle.Particle;
import net.minestom.server.utils.time.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The effects on Minestom's world, which has no explosions or projectile damage of its own. */
final class MinestomActions extends EntityActions {
    private static final int LIGHTNING_TICKS = 20;

    private final MinestomParticles particles = new MinestomParticles();

    MinestomActions(Supplier<Host<Instance, Entity>> host) {
        super(host);
    }

    @Override
    protected Set<String> unsupported() {
        return Set.of("game_rule");
    }

    @Override
    protected void publish(CustomEvent<Instance, Entity> event) {
        EventDispatcher.call(new TussleCustomEvent(event));
    }

    @Override
    protected Runnable registerCommand(String name, Commands<Instance, Entity> commands) {
        return MinestomCommands.registerModule(commands, name);
    }

    @Override
    protected void changedMap(Entity player) {
        player.removeTag(MinestomGame.NO_HUNGER);
        ((Player) player).refreshCommands();
    }

    @Override
    public void summon(Instance world, Effect.Summon effect, Scene<Instance, Entity> scene) {
        EntityType kind = EntityType.fromKey(effect.kind());
        if (kind == null || kind.equals(EntityType.PLAYER)) {
            scene.refused(effect, "this version of the game has no such mob");
            return;
        }
        if (kind.equals(EntityType.LIGHTNING_BOLT)) {
            // Each client plays the flash and the thunder by itself.
            Entity bolt = new Entity(kind);
            bolt.setInstance(world, Convert.pos(effect.position()));
            bolt.scheduleRemove(LIGHTNING_TICKS, TimeUnit.SERVER_TICK);
            return;
        }
        Fighter mob = new Fighter(kind);
        mob.setTarget(scene.find(effect.attack()));
        scene.made(mob);
        Targets.check(mob, scene.host());
        mob.setInstance(world, Convert.pos(effect.position()));
        if (Bodies.wasRefused(mob)) {
            scene.refused(effect, "one of the server's listeners refused it");
        }
    }

    @Override
    public void launch(Instance world, Effect.Launch effect, Scene<Instance, Entity> scene) {
        Entity shooter = scene.find(effect.shooter());
        EntityProjectile projectile =
                Projectiles.make(kind(effect.kind()), shooter, effect.velocity().length());
        scene.made(projectile);
        Projectiles.send(projectile, world, Convert.pos(effect.position()), effect.velocity());
    }

    /** Leaves it to the instance's explosion supplier if it has one. Otherwise it hurts as in the open, and no more. */
    @Override
    public void explosion(Instance world, Effect.Explosion effect, Scene<Instance, Entity> scene) {
        Pos centre = Convert.pos(effect.position());
        Entity attacker = scene.find(effect.attacker());
        ExplosionSupplier supplier = world.getExplosionSupplier();
        // MinestomPvP's finds every entity hidden, and so does 1 damage. It is only good for blocks.
        boolean isOnlyForBlocks =
                supplier != null && supplier.getClass().getName().startsWith("io.github.togar2.pvp.");
        if (supplier == null || isOnlyForBlocks) {
            blast(world, centre, effect.power(), attacker);
        }
        if (supplier != null && (!isOnlyForBlocks || effect.breaksBlocks() || effect.fire())) {
            // These are the names that MinestomPvP reads.
            var details = CompoundBinaryTag.builder()
                    .putBoolean("breakBlocks", effect.breaksBlocks())
                    .putBoolean("fire", effect.fire());
            if (attacker != null) {
                details.putString("causingEntity", attacker.getUuid().toString());
            }
            world.explode(
                    (float) centre.x(),
                    (float) centre.y(),
                    (float) centre.z(),
                    (float) effect.power(),
                    details.build());
        }
    }

    @Override
    public void dropItem(Instance world, Effect.DropItem effect, Scene<Instance, Entity> scene) {
        drop(world, Convert.pos(effect.position()), Convert.stack(effect.item()));
    }

    @Override
    public void particle(
            Instance world, Effect.Particle effect, Effect.ParticleOptions options, Scene<Instance, Entity> scene) {
        particles.show(world, effect, options, scene.points(effect));
    }

    @Override
    protected void sendBlock(Instance world, BlockPlace at, @Nullable String block) {
        ChangedBlocks.send(world, at, block);
    }

    @Override
    protected boolean placeBlock(Instance world, BlockPlace at, String block) {
        return ChangedBlocks.place(world, at, block);
    }

    @Override
    protected void restoreBlock(Instance world, BlockPlace at) {
        ChangedBlocks.restore(world, at);
    }

    @Override
    public void gameRule(Effect.GameRule effect, Scene<Instance, Entity> scene) {
        throw new UnsupportedOperationException("Minestom has no game rules");
    }

    @Override
    public void consoleCommand(Effect.ConsoleCommand effect, Scene<Instance, Entity> scene) {
        var commands = MinecraftServer.getCommandManager();
        commands.execute(commands.getConsoleSender(), effect.command());
    }

    private static void blast(Instance world, Pos centre, double power, @Nullable Entity attacker) {
        world.sendGroupedPacket(new ParticlePacket(Particle.EXPLOSION_EMITTER, centre, Vec.ZERO, 0, 1));
        for (Entity entity : world.getNearbyEntities(centre, 2 * power)) {
            float amount = (float) Worlds.blastDamage(power, entity.getDistance(centre));
            if (entity instanceof LivingEntity victim && amount > 0) {
                victim.damage(new Damage(DamageType.EXPLOSION, attacker, attacker, centre, amount));
            }
        }
    }

    private static EntityType kind(String id) {
        EntityType kind = EntityType.fromKey(id);
        return known(EntityType.PLAYER.equals(kind) ? null : kind, "kind of entity", id);
    }
}
