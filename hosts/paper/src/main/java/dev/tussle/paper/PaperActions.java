package dev.tussle.paper;

import dev.tussle.Effect;
import dev.tussle.Vector;
import dev.tussle.adapter.BlockPlace;
import dev.tussle.adapter.Commands;
import dev.tussle.adapter.CustomEvent;
import dev.tussle.adapter.Disguise;
import dev.tussle.adapter.Goals;
import dev.tussle.adapter.Host;
import dev.tussle.adapter.Names;
import dev.tussle.adapter.Scene;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.bukkit.Bukkit;
import org.bukkit.Difficulty;
import org.bukkit.Location;
import org.bukkit.Particle;
import org.bukkit.Registry;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.entity.Fireball;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Player;
import org.bukkit.entity.Projectile;
import org.bukkit.entity.Tameable;
import org.bukkit.inventory.ItemStack;
import org.bukkit.projectiles.ProjectileSource;
import org.jspecify.annotations.Nullable;

/** The effects on Paper's worlds and on the server, and those that go on after the effect. */
final class PaperActions extends EntityActions {
    /** What the game gives a fireball each tick, along its direction. */
    private static final double FIREBALL_ACCELERATION = 0.1;

    /** The game sends a particle no further, unless it is forced to. */
    private static final double PARTICLE_SIGHT = 32;

    private final Disguises disguises;

    /** It gives null before the host has started, and after it has closed. */
    private final Supplier<@Nullable Host<World, Entity>> host;

    PaperActions(
            PaperScreens screens,
            Hunger hunger,
            Flags flags,
            EffectHits hits,
            Disguises disguises,
            Supplier<@Nullable Host<World, Entity>> host) {
        super(screens, hunger, flags, hits);
        this.disguises = disguises;
        this.host = host;
    }

    @Override
    protected Set<String> unsupported() {
        return Set.of();
    }

    @Override
    protected void publish(CustomEvent<World, Entity> event) {
        new TussleCustomEvent(event).callEvent();
    }

    @Override
    protected Runnable registerCommand(String name, Commands<World, Entity> commands) {
        return ModuleCommand.register(name, commands);
    }

    @Override
    public void summon(World world, Effect.Summon effect, Scene<World, Entity> scene) {
        EntityType kind = kind(effect.kind());
        Location at = Convert.location(world, effect.position());
        Entity summoned = world.spawn(at, kind.getEntityClass(), PlainMobs.needsGamesSetUp(kind), entity -> {
            scene.made(entity);
            if (entity instanceof Mob mob) {
                prepare(mob, effect, scene);
            }
        });
        if (summoned.isDead()) {
            scene.refused(
                    effect,
                    isTooHostile(summoned) ? "the difficulty is Peaceful" : "a plugin or a rule cancelled its spawn");
        }
    }

    @Override
    public void launch(World world, Effect.Launch effect, Scene<World, Entity> scene) {
        world.spawn(
                Convert.location(world, effect.position()), kind(effect.kind()).getEntityClass(), entity -> {
                    scene.made(entity);
                    if (entity instanceof Projectile projectile
                            && scene.find(effect.shooter()) instanceof ProjectileSource source) {
                        projectile.setShooter(source);
                    }
                    double speed = effect.velocity().length();
                    if (entity instanceof Fireball fireball && speed > 0) {
                        fireball.setAcceleration(
                                Convert.velocity(effect.velocity().times(FIREBALL_ACCELERATION / speed)));
                    }
                    entity.setVelocity(Convert.velocity(effect.velocity()));
                });
    }

    @Override
    public void explosion(World world, Effect.Explosion effect, Scene<World, Entity> scene) {
        world.createExplosion(
                scene.find(effect.attacker()),
                Convert.location(world, effect.position()),
                (float) effect.power(),
                effect.fire(),
                effect.breaksBlocks());
    }

    @Override
    public void dropItem(World world, Effect.DropItem effect, Scene<World, Entity> scene) {
        ItemStack stack = Convert.stack(effect.item());
        if (!stack.isEmpty()) {
            world.dropItem(Convert.location(world, effect.position()), stack);
        }
    }

    @Override
    public void particle(
            World world, Effect.Particle effect, Effect.ParticleOptions options, Scene<World, Entity> scene) {
        Particle particle = Convert.find(Registry.PARTICLE_TYPE, "particle", effect.particle());
        Vector spread = options.spreads() != null
                ? options.spreads()
                : new Vector(effect.spread(), effect.spread(), effect.spread());
        Object data = ParticleData.of(particle, options, Convert.location(world, effect.position()));
        Double range = options.range();
        for (Vector point : scene.points(effect)) {
            Location at = Convert.location(world, point);
            List<Player> viewers = range == null
                    ? null
                    : world.getPlayers().stream()
                            .filter(player -> player.getLocation().distance(at) <= range)
                            .toList();
            world.spawnParticle(
                    particle,
                    viewers,
                    null,
                    point.x(),
                    point.y(),
                    point.z(),
                    effect.count(),
                    spread.x(),
                    spread.y(),
                    spread.z(),
                    options.speed(),
                    data,
                    range != null && range > PARTICLE_SIGHT);
        }
    }

    @Override
    public void disguise(Entity target, Effect.Disguise effect, Scene<World, Entity> scene) {
        disguises.set(target, Disguise.of(effect));
    }

    @Override
    protected boolean giveGoals(Entity target, Goals goals) {
        return target instanceof Mob mob && GivenGoals.give(mob, goals, host);
    }

    @Override
    protected void sendBlock(World world, BlockPlace at, @Nullable String block) {
        TemporaryBlocks.send(world, at, block);
    }

    @Override
    protected boolean placeBlock(World world, BlockPlace at, String block) {
        return TemporaryBlocks.place(world, at, block);
    }

    @Override
    protected void restoreBlock(World world, BlockPlace at) {
        if (PaperTerrain.isWithinHeight(world, at.y())) {
            TemporaryBlocks.restore(PaperTerrain.blockAt(world, at));
        }
    }

    @Override
    public void gameRule(Effect.GameRule effect, Scene<World, Entity> scene) {
        scene.worlds().forEach(world -> GameRules.set(world, effect.rule(), effect.value()));
    }

    @Override
    public void consoleCommand(Effect.ConsoleCommand effect, Scene<World, Entity> scene) {
        Bukkit.dispatchCommand(Bukkit.getConsoleSender(), effect.command());
    }

    private static void prepare(Mob mob, Effect.Summon effect, Scene<World, Entity> scene) {
        if (isTooHostile(mob)) {
            mob.remove();
            return;
        }
        PlainMobs.setUp(mob);
        if (scene.find(effect.attack()) instanceof LivingEntity enemy) {
            mob.setTarget(enemy);
        }
        if (mob instanceof Tameable pet && scene.find(effect.owner()) instanceof Player player) {
            pet.setOwner(player);
        }
    }

    /** The game would let it spawn, and remove it in the next tick without a word. */
    private static boolean isTooHostile(Entity entity) {
        return entity.getWorld().getDifficulty() == Difficulty.PEACEFUL
                && entity instanceof Mob mob
                && NewerApi.despawnsInPeaceful(mob);
    }

    private static EntityType kind(String name) {
        EntityType kind = Convert.find(Registry.ENTITY_TYPE, "kind of entity", name);
        if (!kind.isSpawnable()) {
            throw Names.unknown("way to spawn", name);
        }
        return kind;
    }
}
