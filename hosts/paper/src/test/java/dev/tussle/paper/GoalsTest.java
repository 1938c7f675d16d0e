package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.bukkit.Location;
import org.bukkit.Material;
import org.bukkit.attribute.Attribute;
import org.bukkit.block.data.Bisected.Half;
import org.bukkit.block.data.type.Door;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.Arrow;
import org.bukkit.entity.Cow;
import org.bukkit.entity.Creeper;
import org.bukkit.entity.Husk;
import org.bukkit.entity.IronGolem;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Pig;
import org.bukkit.entity.Piglin;
import org.bukkit.entity.Skeleton;
import org.bukkit.entity.Slime;
import org.bukkit.entity.Villager;
import org.bukkit.entity.Zombie;
import org.bukkit.event.EventPriority;
import org.bukkit.event.entity.EntityInteractEvent;
import org.bukkit.event.entity.EntityTargetEvent;
import org.bukkit.event.entity.EntityTargetLivingEntityEvent;
import org.bukkit.util.Vector;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** Goals, enemies and stuns, on {@link MockMind}. */
class GoalsTest extends MockServer {
    @BeforeEach
    void startWithTheProbe() throws IOException {
        startProbe();
    }

    @Test
    void aGolemHuntsPlayersAndSparesMonsters() {
        tell("on arrival set_goals it melee", "on arrival set_enemies it players");
        IronGolem golem = spawn(IronGolem.class);
        tick(80);
        assertEquals(golem, alex.getLastDamageCause().getDamageSource().getCausingEntity());
        assertFalse(mayTarget(golem, spawn(Zombie.class)));
    }

    @Test
    void aCowKeepsItsGoalsEnemiesAndDamageWhenItLoads() {
        Cow cow = spawn(Cow.class);
        tell("set_attribute a attack_damage 7", "set_goals a melee", "set_enemies a players");
        MockGame.reload(cow, Cow.class);
        tick(80);
        assertEquals(7, alex.getLastDamageCause().getFinalDamage());
    }

    @Test
    void aCreeperStrikesAndASkeletonWithNoBowShoots() {
        tell("on arrival set_goals it melee", "on arrival set_target it player");
        Creeper creeper = spawn(Creeper.class);
        tick(60);
        assertEquals(creeper, alex.getLastDamageCause().getDamageSource().getCausingEntity());

        tell("on arrival set_goals it ranged", "on arrival set_target it player");
        Skeleton skeleton = spawn(Skeleton.class);
        tick(4);
        assertEquals(
                skeleton,
                world.getEntitiesByClass(Arrow.class).iterator().next().getShooter());
    }

    @Test
    void aGuardDropsItsTargetAndWalksAllTheWayBack() {
        Cow guard = spawn(Cow.class);
        Location post = guard.getLocation();
        tell("set_goals a guard,melee radius=3", "set_target a player");
        tick(100);
        assertNull(guard.getTarget());
        assertTrue(guard.getLocation().distance(post) <= 1.5);
        assertEquals(20, alex.getHealth());
    }

    @Test
    void aMobThatHasArrivedGoesOnToItsNextGoal() {
        Cow cow = spawn(Cow.class);
        tell("set_goals a go_to,melee place=2,64,12", "set_target a player");
        tick(20);
        assertTrue(cow.getZ() > 9 && cow.getX() == 2);
        tick(80);
        assertTrue(alex.getHealth() < 20);
    }

    @Test
    void aMobStrollsAndKeepsAfloat() {
        Cow cow = spawn(Cow.class);
        Location start = cow.getLocation();
        start.getBlock().setType(Material.WATER);
        tell("set_goals a swim,stroll");
        tick(2);
        assertTrue(cow.isJumping());
        for (int ticks = 0; cow.getLocation().distance(start) < 1; ticks++) {
            assertTrue(ticks < 5000);
            tick(1);
        }
    }

    @Test
    void aChaserStopsBesideItsTargetAndNeverStrikes() {
        Cow cow = spawn(Cow.class);
        tell("set_goals a chase", "set_target a player");
        tick(100);
        assertEquals(1.4, cow.getLocation().distance(alex.getLocation()), 0.4);
        assertEquals(20, alex.getHealth());
    }

    @Test
    void aMinionFollowsItsOwnerFromFiveBlocksToTwo() {
        tell("on arrival set_goals it follow", "summon cow 3.5,64,8 player -");
        tick(30);
        Cow minion = world.getEntitiesByClass(Cow.class).iterator().next();
        assertEquals(3.5, minion.getX());
        alex.setLocation(new Location(world, 12, 64, 8));
        tick(100);
        assertEquals(10.2, minion.getX(), 0.2);

        Location left = minion.getLocation();
        Mocks.World hub = new Mocks.World("hub");
        server.addWorld(hub);
        alex.setLocation(new Location(hub, 1, 64, 1));
        assertEquals(List.of(), warnings(() -> tick(30)));
        assertEquals(left, minion.getLocation());
    }

    @Test
    void aMobLeapsOnlyFromNearbyOnTheGroundAndWhileItCanAct() {
        Husk husk = spawn(Husk.class);
        tell("set_goals a leap", "set_target a player");
        tick(40);
        tell("teleport a 5,65,8");
        tick(40);
        tell("stun a 600", "teleport a 5,64,8");
        tick(40);
        assertTrue(husk.getVelocity().isZero());
        tell("stun a 0");
        tick(120);
        assertEquals(new Vector(0.4, 0.4, 0), husk.getVelocity());
    }

    @Test
    @DisabledIfSystemProperty(
            named = "paper.version",
            matches = "1.21.4-.*",
            disabledReason = "its MockBukkit has no doors")
    void aMobOpensAWoodenDoorIfPluginsAllowAndShutsItBehindIt() {
        Cow cow = spawn(Cow.class);
        var isProtected = new AtomicBoolean();
        listen(EntityInteractEvent.class, EventPriority.NORMAL, event -> event.setCancelled(isProtected.get()));
        hangDoor(Material.IRON_DOOR);
        tell("set_goals a go_to,doors place=12,64,7");
        tick(40);
        tell("set_goals a go_to place=12,64,7");
        hangDoor(Material.OAK_DOOR);
        tick(40);
        isProtected.set(true);
        tell("set_goals a go_to,doors place=12,64,7");
        tick(40);
        assertTrue(cow.getX() < 5);
        isProtected.set(false);
        tick(4);
        assertEquals(2, openHalves());
        tick(80);
        assertTrue(cow.getX() > 10);
        assertEquals(0, openHalves());
    }

    @Test
    @DisabledIfSystemProperty(
            named = "paper.version",
            matches = "1.21.4-.*",
            disabledReason = "its MockBukkit has no doors")
    void aDoorIsShutWhenThePluginStops() {
        spawn(Cow.class);
        hangDoor(Material.OAK_DOOR);
        tell("teleport a 4.5,64,7.5", "set_goals a go_to,doors place=12,64,7.5 speed=0.01");
        tick(4);
        assertEquals(2, openHalves());
        server.getPluginManager().disablePlugin(plugin);
        assertEquals(0, openHalves());
    }

    private void hangDoor(Material material) {
        for (Half half : Half.values()) {
            Door door = (Door) material.createBlockData();
            door.setHalf(half);
            world.getBlockAt(5, half == Half.TOP ? 65 : 64, 7).setBlockData(door, false);
        }
    }

    private long openHalves() {
        return Stream.of(64, 65)
                .filter(y -> ((Door) world.getBlockAt(5, y, 7).getBlockData()).isOpen())
                .count();
    }

    @Test
    void goalsThatAKindWouldIgnoreAreLogged() {
        assertEquals(
                List.of("minecraft:villager", "minecraft:slime"),
                warnings(() -> Stream.of(Villager.class, Slime.class, Pig.class).forEach(kind -> {
                            tell("on arrival set_goals it melee");
                            spawn(kind);
                        }))
                        .stream()
                        .map(line -> line.split("`", 3)[1])
                        .toList());
    }

    @Test
    void aMobWithABrainMayPickItsEnemiesItself() {
        tell("on arrival set_enemies it players");
        Piglin piglin = spawn(Piglin.class);
        assertTrue(mayTarget(piglin, alex));
        assertFalse(mayTarget(piglin, spawn(Pig.class)));
    }

    @Test
    void aStunLeavesNothingThatTheGameSaves() {
        Cow cow = spawn(Cow.class);
        var saved = cow.getPersistentDataContainer().getKeys();
        tell("stun a 600", "stun player 600");
        assertEquals(List.of(0.0, 0.0), List.of(speed(cow), speed(alex)));
        assertTrue(cow.hasAI() && cow.isAware());
        assertEquals(saved, cow.getPersistentDataContainer().getKeys());

        alex.disconnect();
        assertTrue(speed(alex) > 0);
        server.getPluginManager().disablePlugin(plugin);
        assertTrue(speed(cow) > 0);
    }

    @Test
    void aStunnedMobsThornsAndArrowsInFlightStillHurt() {
        Cow cow = spawn(Cow.class);
        tell("stun a 600");
        Arrow arrow = world.createEntity(alex.getLocation(), Arrow.class);
        assertTrue(hit(alex, 2, source(DamageType.MOB_ATTACK, cow, cow)).isCancelled());
        assertFalse(hit(alex, 2, source(DamageType.THORNS, cow, cow)).isCancelled());
        assertFalse(hit(alex, 2, source(DamageType.ARROW, cow, arrow)).isCancelled());
    }

    private static double speed(LivingEntity entity) {
        return entity.getAttribute(Attribute.MOVEMENT_SPEED).getValue();
    }

    private static boolean mayTarget(Mob mob, LivingEntity target) {
        return new EntityTargetLivingEntityEvent(mob, target, EntityTargetEvent.TargetReason.CLOSEST_ENTITY)
                .callEvent();
    }
}
