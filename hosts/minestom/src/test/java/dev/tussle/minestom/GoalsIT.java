package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityProjectile;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.metadata.monster.CreeperMeta;
import net.minestom.server.event.entity.EntitySpawnEvent;
import net.minestom.server.instance.block.Block;
import org.junit.jupiter.api.Test;

/** Mobs that rules have given goals and enemies, in Minestom with no combat library. Alex stands at 8, 8. */
class GoalsIT extends SteppedWorld {
    @Test
    void aGolemHuntsAPlayerButNotInCreative() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature golem = probe.spawn("golem", EntityType.IRON_GOLEM, 18, 8);
        alex.setGameMode(GameMode.CREATIVE);
        probe.tell("set_goals golem melee", "set_enemies golem players");
        pass(30);
        assertNull(golem.getTarget());
        alex.setGameMode(GameMode.SURVIVAL);
        passUntil(() -> alex.getHealth() < 20);
        assertEquals(20 - golem.getAttributeValue(Attribute.ATTACK_DAMAGE), alex.getHealth());
        alex.setGameMode(GameMode.CREATIVE);
        pass(10);
        assertNull(golem.getTarget());
    }

    @Test
    void twoFactionsFightAndSpareTheirOwn() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature red = probe.spawn("red", EntityType.HUSK, 20, 8);
        EntityCreature rose = probe.spawn("rose", EntityType.HUSK, 21, 8);
        EntityCreature blue = probe.spawn("blue", EntityType.HUSK, 30, 8);
        probe.tell("add_tag red warm", "add_tag rose warm", "add_tag blue cold");
        for (String mob : List.of("red", "rose")) {
            probe.tell("set_goals " + mob + " melee", "set_enemies " + mob + " attackers,mobs,default #warm");
        }
        probe.tell("set_goals blue melee", "set_enemies blue #warm");
        passUntil(blue::isDead);
        float left = red.getHealth() + rose.getHealth();
        assertTrue(left < 40, "they were fought");

        hit(red, "mob_attack", rose, 1);
        rose.setTarget(red);
        pass(60);
        assertNull(red.getTarget());
        assertNull(rose.getTarget());
        assertEquals(left - 1, red.getHealth() + rose.getHealth());
        assertEquals(20, alex.getHealth());
    }

    @Test
    void aMobWalksAroundAWallAndAPitAndUpAStep() throws Exception {
        Probe probe = new Probe(this);
        for (int z = 4; z <= 12; z++) {
            world.setBlock(20, 64, z, Block.STONE);
            world.setBlock(20, 65, z, Block.STONE);
            world.setBlock(26, 63, z, Block.AIR);
        }
        for (int z = -30; z <= 40; z++) {
            world.setBlock(14, 64, z, Block.STONE);
            world.setBlock(11, 64, z, Block.STONE_SLAB);
        }
        probe.spawn("husk", EntityType.HUSK, 30.5, 8.5);
        probe.tell("set_goals husk melee", "set_target husk player");
        passUntil(() -> alex.getHealth() < 20);
    }

    @Test
    void aSummonedMobFindsItsWayAtTheEdgeOfWhatIsLoaded() throws Exception {
        new Probe(this);
        world.loadChunk(100, 0).join();
        Fighter mob = new Fighter(EntityType.HUSK);
        mob.setInstance(world, new Pos(1600.5, 64, 0.5)).join();
        pass(2);
        assertTrue(mob.getNavigator().setPathTo(new Vec(1600.5, 64, 9.5)));
    }

    @Test
    void anArcherShootsFromAfar() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature archer = probe.spawn("archer", EntityType.SKELETON, 30, 9);
        probe.tell("set_goals archer ranged radius=12", "set_target archer player");
        passUntil(() -> alex.getHealth() < 20);
        assertEquals("minecraft:arrow", alex.getLastDamageSource().getType().name());
        assertEquals(12, archer.getDistance(alex), 0.5);
    }

    @Test
    void aCancelledShotHitsNothingEvenFromCloseBy() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature archer = probe.spawn("archer", EntityType.SKELETON, 9.5, 8);
        List<Entity> shots = new ArrayList<>();
        world.eventNode().addListener(EntitySpawnEvent.class, event -> shots.add(event.getEntity()));
        probe.tell("on shoot cancel", "set_goals archer ranged radius=12", "set_target archer player");
        passUntil(() -> !shots.isEmpty());
        assertEquals(archer, ((EntityProjectile) shots.getFirst()).getShooter());
        assertTrue(shots.getFirst().getViewers().isEmpty());
        pass(1);
        assertTrue(shots.getFirst().isRemoved());
        assertEquals(20, alex.getHealth());
    }

    @Test
    void aGuardLetsGoAndWalksBack() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature guard = probe.spawn("guard", EntityType.HUSK, 20, 8);
        probe.tell("set_goals guard guard,melee radius=4", "set_target guard player");
        passUntil(() -> guard.getPosition().x() < 16);
        pass(100);
        assertNull(guard.getTarget());
        assertTrue(guard.getDistance(new Vec(20, 64, 8)) <= 1);
    }

    @Test
    void aMobFleesToItsRadiusAndNoFurther() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature cow = probe.spawn("cow", EntityType.COW, 10, 8);
        probe.tell("set_goals cow flee radius=6 speed=2");
        pass(100);
        assertEquals(6, cow.getDistance(alex), 0.3);
    }

    @Test
    void aMobStrollsAndSwims() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature walker = probe.spawn("walker", EntityType.COW, 0, 0);
        EntityCreature swimmer = probe.spawn("swimmer", EntityType.COW, 30.5, 30.5);
        for (int y = 64; y < 68; y++) {
            world.setBlock(30, y, 30, Block.WATER);
        }
        probe.tell("set_goals walker stroll", "set_goals swimmer swim");
        passUntil(() -> swimmer.getPosition().y() > 67);
        passUntil(() -> walker.getDistance(new Vec(0, 64, 0)) > 1);
    }

    @Test
    void aChaserStopsBesideItsTargetAndNeverStrikes() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature husk = probe.spawn("husk", EntityType.HUSK, 14, 8);
        probe.tell("set_goals husk chase", "set_target husk player");
        pass(100);
        assertEquals(1.1, husk.getDistance(alex), 0.2);
        assertEquals(20, alex.getHealth());
    }

    @Test
    void aMinionFollowsItsOwnerFromFiveBlocksToTwo() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature boss = probe.spawn("boss", EntityType.COW, 20, 8);
        probe.tell("label minion", "summon husk 24.5,64,8 boss -");
        pass(2);
        Fighter minion = all(EntityType.HUSK).getFirst();
        probe.tell("set_goals minion follow", "set_goals boss follow");
        pass(20);
        assertEquals(4.5, minion.getDistance(boss));
        probe.tell("teleport minion 26,64,8");
        pass(60);
        assertEquals(1.9, minion.getDistance(boss), 0.1);
        probe.tell("set_health boss 0", "teleport minion 30,64,8");
        pass(10);
        assertEquals(30, minion.getPosition().x());
    }

    @Test
    void aMobLeapsOnlyFromNearbyAndWhileItCanAct() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature husk = probe.spawn("husk", EntityType.HUSK, 13, 8);
        probe.tell("set_goals husk leap", "set_target husk player");
        pass(40);
        assertEquals(13, husk.getPosition().x());
        probe.tell("stun husk 600", "teleport husk 11,64,8");
        pass(40);
        probe.tell("set_property husk no_ai 1", "stun husk 0");
        pass(40);
        assertEquals(11, husk.getPosition().x());
        probe.tell("set_property husk no_ai 0");
        passUntil(() -> husk.getPosition().y() > 64.8);
        assertTrue(husk.getPosition().x() < 10.6);
    }

    @Test
    void aMobFindsAWoodenDoorOpensItAndShutsItBehindIt() throws Exception {
        Probe probe = new Probe(this);
        for (String facing : List.of("east", "west")) {
            buildCell(Block.OAK_DOOR.withProperty("facing", facing));
            EntityCreature husk = probe.spawn(facing, EntityType.HUSK, 21.5, 7.5);
            probe.tell("set_goals " + facing + " go_to,doors place=14,64,3");
            passUntil(() -> openHalves() == 2);
            passUntil(() -> husk.getPosition().x() < 17);
            assertEquals(0, openHalves());
            husk.remove();
        }
    }

    @Test
    void aDoorStaysShutIfItIsIronOrTheMobLacksTheGoalAndIsShutAfterADeath() throws Exception {
        Probe probe = new Probe(this);
        buildCell(Block.IRON_DOOR.withProperty("facing", "east"));
        EntityCreature husk = probe.spawn("husk", EntityType.HUSK, 20.5, 8.5);
        probe.tell("set_goals husk go_to,doors place=14,64,8.5");
        pass(40);
        probe.tell("set_goals husk go_to place=14,64,8.5");
        buildCell(Block.OAK_DOOR.withProperty("facing", "east"));
        pass(40);
        assertTrue(husk.getPosition().x() > 19);
        probe.tell("set_goals husk go_to,doors place=14,64,8.5");
        passUntil(() -> openHalves() == 2);
        husk.kill();
        pass(1);
        assertEquals(0, openHalves());
    }

    /** Walls around 21, 8, with a door at 19, 8. */
    private void buildCell(Block door) {
        for (int along = 0; along <= 4; along++) {
            for (int y = 64; y <= 66; y++) {
                for (int side : new int[] {0, 4}) {
                    world.setBlock(19 + along, y, 6 + side, Block.STONE);
                    world.setBlock(19 + side, y, 6 + along, Block.STONE);
                }
            }
        }
        world.setBlock(19, 64, 8, door.withProperty("half", "lower"));
        world.setBlock(19, 65, 8, door.withProperty("half", "upper"));
    }

    private long openHalves() {
        return Stream.of(64, 65)
                .filter(y -> "true".equals(world.getBlock(19, y, 8).getProperty("open")))
                .count();
    }

    @Test
    void aRiderSteersItsMount() throws Exception {
        Probe probe = new Probe(this);
        probe.spawn("knight", EntityType.HUSK, 20, 8);
        EntityCreature horse = probe.spawn("horse", EntityType.HORSE, 20, 8);
        probe.tell("mount knight horse", "mount horse knight", "set_goals knight go_to place=26,64,8");
        passUntil(() -> horse.getPosition().x() >= 25);
        assertNull(horse.getVehicle());
        assertEquals(1, logged("cannot take a seat").size());
    }

    @Test
    void aStunHoldsAMobWithItsOwnAiButNotAgainstAPush() throws Exception {
        Probe probe = new Probe(this);
        Fighter husk = probe.spawn("husk", new Fighter(EntityType.HUSK), 20, 8);
        probe.tell("set_target husk player");
        passUntil(() -> husk.getPosition().x() < 19);
        probe.tell("stun husk 60");
        Pos held = husk.getPosition();
        pass(30);
        hit(alex, "mob_attack", husk, 1);
        assertEquals(held, husk.getPosition());
        assertEquals(20, alex.getHealth());
        probe.tell("knockback husk 0.5,0,0");
        pass(20);
        assertTrue(husk.getPosition().x() > held.x() + 0.5);
        passUntil(() -> husk.getDistance(alex) < 3);
    }

    @Test
    void aPlayersStunEndsWithTheirDeathOrTheMap() throws Exception {
        Probe probe = new Probe(this);
        double speed = alex.getAttributeValue(Attribute.MOVEMENT_SPEED);
        probe.tell("stun player 600");
        assertEquals(0, alex.getAttributeValue(Attribute.MOVEMENT_SPEED));
        assertEquals(0, alex.getAttributeValue(Attribute.JUMP_STRENGTH));
        alex.kill();
        assertEquals(speed, alex.getAttributeValue(Attribute.MOVEMENT_SPEED));
        alex.respawn();
        probe.tell("stun player 600");
        assertTrue(tussle.host().isStunned(alex));
        tussle.close();
        assertEquals(speed, alex.getAttributeValue(Attribute.MOVEMENT_SPEED));
    }

    @Test
    void aNewBodyHasTheGoalsEnemiesFlagsAndDisguise() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature husk = probe.spawn("husk", EntityType.HUSK, 18, 8);
        probe.tell(
                "set_goals husk melee",
                "set_enemies husk players",
                "set_property husk glowing 1",
                "disguise husk minecraft:player skin=Notch");
        EntityCreature zombie = new EntityCreature(EntityType.ZOMBIE);
        assertTrue(tussle.convert(husk, zombie, "drowned"));
        passUntil(() -> alex.getHealth() < 20);
        assertEquals(EntityType.MANNEQUIN, zombie.getEntityType());
        assertEquals("minecraft:zombie", Convert.kind(zombie));
        assertTrue(zombie.isGlowing());
    }

    @Test
    void aDisguiseChangesOnlyTheLooks() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature creeper = probe.spawn("creeper", EntityType.CREEPER, 18, 8);
        probe.tell("set_health creeper 17", "set_property creeper charged 1", "disguise creeper minecraft:chicken");
        assertEquals(17, creeper.getHealth());
        assertEquals(20, creeper.getAttributeValue(Attribute.MAX_HEALTH));
        probe.tell("disguise creeper");
        assertEquals(17, creeper.getHealth());
        assertTrue(((CreeperMeta) creeper.getEntityMeta()).isCharged());
    }

    @Test
    void aFlagThatIsAlreadyTrueIsSilent() throws Exception {
        Probe probe = new Probe(this);
        probe.spawn("husk", EntityType.HUSK, 18, 8);
        probe.tell("set_property husk burns_in_sun 0", "set_property husk age_locked 1", "set_property husk charged 0");
        assertTrue(logged("cannot take").isEmpty());
        probe.tell("set_property husk burns_in_sun 1");
        assertFalse(logged("cannot take the property `burns_in_sun`").isEmpty());
    }
}
