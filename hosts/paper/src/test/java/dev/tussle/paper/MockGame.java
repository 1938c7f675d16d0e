package dev.tussle.paper;

import com.destroystokyo.paper.event.entity.EntityAddToWorldEvent;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.bukkit.Bukkit;
import org.bukkit.Difficulty;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.damage.DamageSource;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.Entity;
import org.bukkit.entity.ExperienceOrb;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Player;
import org.bukkit.entity.Slime;
import org.bukkit.event.entity.CreatureSpawnEvent.SpawnReason;
import org.bukkit.event.entity.EntityDeathEvent;
import org.bukkit.event.entity.EntityRegainHealthEvent;
import org.bukkit.event.entity.EntityRemoveEvent;
import org.bukkit.event.entity.EntityTransformEvent;
import org.bukkit.event.entity.EntityTransformEvent.TransformReason;
import org.bukkit.event.entity.PlayerDeathEvent;
import org.bukkit.tag.DamageTypeTags;
import org.mockbukkit.mockbukkit.MockBukkit;
import org.mockbukkit.mockbukkit.entity.ArrowMock;
import org.mockbukkit.mockbukkit.entity.EntityMock;

/** The little of Minecraft that the tests need and MockBukkit lacks. Each part fires its events when Paper does. */
final class MockGame {
    private MockGame() {}

    static void damage(LivingEntity victim, double amount, DamageSource source) {
        if (victim.isInvulnerable() || victim.isDead()) {
            return;
        }
        Difficulty difficulty = victim instanceof Player && source.scalesWithDifficulty()
                ? victim.getWorld().getDifficulty()
                : Difficulty.NORMAL;
        if (difficulty == Difficulty.PEACEFUL) {
            return;
        }
        AttributeInstance armor = victim.getAttribute(Attribute.ARMOR);
        double points =
                armor == null || DamageTypeTags.BYPASSES_ARMOR.isTagged(source.getDamageType()) ? 0 : armor.getValue();
        MockHit.land(
                victim,
                (float) (difficulty == Difficulty.HARD ? amount * 1.5 : amount),
                source,
                damage -> -damage * Math.clamp(points - damage / 2, points / 5, 20) / 25);
    }

    static void countDownInvulnerability() {
        for (World world : Bukkit.getWorlds()) {
            world.getLivingEntities().forEach(it -> it.setNoDamageTicks(Math.max(0, it.getNoDamageTicks() - 1)));
        }
    }

    /** Gives a mob a new body, and returns it unless that was cancelled. The game does not copy health or attributes. */
    static <T extends Mob> T convert(
            Mob old, Class<T> kind, Function<T, EntityTransformEvent> event, SpawnReason reason) {
        T body = copy(old, kind);
        body.getEquipment().setHelmet(old.getEquipment().getHelmet());
        old.getEquipment().setHelmet(null);
        if (!event.apply(body).callEvent()) {
            return null;
        }
        ((Mocks.World) old.getWorld()).admit(body, reason);
        MockBody.discard(old, EntityRemoveEvent.Cause.TRANSFORMATION);
        return body;
    }

    static <T extends Mob> T convert(Mob old, Class<T> kind, TransformReason reason) {
        return convert(
                old,
                kind,
                body -> new EntityTransformEvent(old, List.of(body), reason),
                SpawnReason.valueOf(reason.name()));
    }

    /** Unloads a mob and loads it again, as one that has kept only its place, its tags and its persistent data. */
    static <T extends Mob> T reload(T old, Class<T> kind) {
        T body = copy(old, kind);
        old.getPersistentDataContainer().copyTo(body.getPersistentDataContainer(), true);
        MockBody.discard(old, EntityRemoveEvent.Cause.UNLOAD);
        MockBukkit.getMock().registerEntity((EntityMock) body);
        new EntityAddToWorldEvent(body, body.getWorld()).callEvent();
        return body;
    }

    /** What becomes of a slime a second after its death. */
    static List<Slime> split(Slime dead) {
        List<Slime> pieces = List.of(copy(dead, Slime.class), copy(dead, Slime.class));
        if (new EntityTransformEvent(dead, List.copyOf(pieces), TransformReason.SPLIT).callEvent()) {
            pieces.forEach(piece -> ((Mocks.World) dead.getWorld()).admit(piece, SpawnReason.SLIME_SPLIT));
        }
        MockBody.discard(dead, EntityRemoveEvent.Cause.DEATH);
        return pieces;
    }

    private static <T extends Mob> T copy(Mob old, Class<T> kind) {
        T body = old.getWorld().createEntity(old.getLocation(), kind);
        old.getScoreboardTags().forEach(body::addScoreboardTag);
        body.customName(old.customName());
        body.setRemoveWhenFarAway(old.getRemoveWhenFarAway());
        return body;
    }

    static void heal(LivingEntity entity, double amount, EntityRegainHealthEvent.RegainReason reason) {
        var event = new EntityRegainHealthEvent(entity, amount, reason);
        if (event.callEvent()) {
            entity.setHealth(entity.getHealth() + event.getAmount());
        }
    }

    /** What follows a death that nobody has cancelled. */
    static void afterDeath(EntityDeathEvent death) {
        Location at = death.getEntity().getLocation();
        death.getDrops().stream()
                .filter(Objects::nonNull)
                .forEach(stack -> at.getWorld().dropItem(at, stack));
        if (death.getDroppedExp() > 0) {
            at.getWorld().spawn(at, ExperienceOrb.class, orb -> orb.setExperience(death.getDroppedExp()));
        }
        if (death instanceof PlayerDeathEvent ofPlayer && ofPlayer.deathMessage() != null) {
            Bukkit.broadcast(ofPlayer.deathMessage());
        }
    }

    /** As in the open. Minecraft calls any explosion that a living thing has caused a player's. */
    static void explode(Entity source, Location centre, float power) {
        DamageSource blast = source == null
                ? DamageSource.builder(DamageType.EXPLOSION).build()
                : MockServer.source(DamageType.PLAYER_EXPLOSION, source, source);
        for (LivingEntity victim : centre.getWorld().getLivingEntities()) {
            double impact = 1 - victim.getLocation().distance(centre) / (2 * power);
            if (impact >= 0 && !victim.equals(source)) {
                victim.damage((impact * impact + impact) * 7 * power + 1, blast);
            }
        }
    }

    /** One tick of a mob's slide along the ground. */
    static void slide(EntityMock mob) {
        mob.setLocation(mob.getLocation().add(mob.getVelocity().setY(0)));
        mob.setVelocity(mob.getVelocity().multiply(0.546));
    }

    /** One tick of an arrow's flight, with no gravity. */
    static void fly(ArrowMock arrow) {
        arrow.setLocation(arrow.getLocation().add(arrow.getVelocity()));
        for (LivingEntity victim : arrow.getWorld().getLivingEntities()) {
            if (arrow.isValid()
                    && !victim.equals(arrow.getShooter())
                    && victim.getBoundingBox().contains(arrow.getLocation().toVector())) {
                victim.damage(
                        Math.ceil(2 * arrow.getVelocity().length()),
                        MockServer.source(DamageType.ARROW, (Entity) arrow.getShooter(), arrow));
                arrow.remove();
            }
        }
    }
}
