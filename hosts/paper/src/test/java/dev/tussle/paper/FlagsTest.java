package dev.tussle.paper;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import me.libraryaddict.disguise.DisguiseAPI;
import me.libraryaddict.disguise.disguisetypes.Disguise;
import me.libraryaddict.disguise.disguisetypes.DisguiseType;
import me.libraryaddict.disguise.disguisetypes.MiscDisguise;
import me.libraryaddict.disguise.disguisetypes.MobDisguise;
import me.libraryaddict.disguise.disguisetypes.PlayerDisguise;
import org.bukkit.ExplosionResult;
import org.bukkit.Location;
import org.bukkit.block.Block;
import org.bukkit.entity.Cow;
import org.bukkit.entity.Enderman;
import org.bukkit.entity.EntityType;
import org.bukkit.entity.Fireball;
import org.bukkit.entity.Husk;
import org.bukkit.entity.LargeFireball;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Slime;
import org.bukkit.entity.Zombie;
import org.bukkit.event.entity.EntityCombustByEntityEvent;
import org.bukkit.event.entity.EntityExplodeEvent;
import org.bukkit.event.entity.EntityTeleportEvent;
import org.bukkit.event.entity.EntityTransformEvent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mockbukkit.mockbukkit.MockBukkit;

/** The flags and disguises of mobs, and how they last. */
class FlagsTest extends MockServer {
    @BeforeEach
    void startWithTheProbe() throws IOException {
        startProbe();
    }

    @Test
    void flagsOutlastALoadAndANewBody() {
        Husk husk = spawn(Husk.class);
        tell("set_property a immunity_ticks 4", "set_property a collides 0", "set_property a burns_in_sun 0");
        Zombie zombie = MockGame.convert(
                MockGame.reload(husk, Husk.class), Zombie.class, EntityTransformEvent.TransformReason.DROWNED);
        assertEquals(
                List.of(4, false, false),
                Stream.of("immunity_ticks", "collides", "burns_in_sun")
                        .map(flag -> FlagReadings.read(zombie, flag))
                        .toList());
        assertTrue(new EntityCombustByEntityEvent(alex, zombie, 8f).callEvent());
    }

    @Test
    void aMobThatDoesNotCollideCanStillBeShot() {
        Cow cow = spawn(Cow.class);
        tell("set_property a collides 0");
        alex.setLocation(cow.getLocation().add(1, 0, 0));
        tick(4);
        assertTrue(cow.isCollidable() && cow.getCollidableExemptions().contains(alex.getUniqueId()));
        tell("set_property a collides 1");
        tick(4);
        assertTrue(cow.getCollidableExemptions().isEmpty());
    }

    @Test
    void aHiddenNameStaysHiddenWhenItChanges() {
        Cow cow = spawn(Cow.class);
        tell("set_property a name_visible 0", "set_name a Bob");
        assertFalse(cow.isCustomNameVisible());
    }

    @Test
    void aSlimeKeepsItsOwnHealthAtANewSizeAndItsPiecesDoNotKeepTheSize() {
        tell(
                "on arrival set_attribute it max_health 200",
                "on arrival set_health it 50",
                "on arrival set_property it size 6");
        Slime slime = spawn(Slime.class);
        assertEquals(List.of(6, 200.0, 50.0), List.of(slime.getSize(), maxHealth(slime), slime.getHealth()));
        assertNotEquals(6, MockGame.split(slime).getFirst().getSize());
    }

    @Test
    void theFireballOfAMobThatDoesNotGriefBreaksNothing() {
        Cow cow = spawn(Cow.class);
        tell("set_property a griefs 0");
        for (LivingEntity shooter : List.of(cow, alex)) {
            Fireball fireball = world.spawn(cow.getLocation(), LargeFireball.class, it -> it.setShooter(shooter));
            List<Block> broken = new ArrayList<>(List.of(world.getBlockAt(2, 63, 7)));
            new EntityExplodeEvent(fireball, cow.getLocation(), broken, 1, ExplosionResult.DESTROY).callEvent();
            assertEquals(shooter.equals(cow), broken.isEmpty());
        }
    }

    @Test
    void anEndermanThatDoesNotTeleportDoesNotChaseSoButCanBeMoved() {
        tell("label shy", "on arrival set_property it teleports 0", "on arrival set_target it player");
        Enderman mob = spawn(Enderman.class);
        assertTrue(new EntityTeleportEvent(mob, mob.getLocation(), alex.getLocation()).callEvent());
        alex.setLocation(new Location(world, 30, 64, 7));
        assertFalse(new EntityTeleportEvent(mob, mob.getLocation(), alex.getLocation()).callEvent());
        tell("teleport shy 3,64,4");
        assertEquals(3, mob.getX());
    }

    @Test
    void aFlagThatAKindCannotHaveIsLoggedUnlessItIsSoAlready() {
        spawn(Cow.class);
        assertEquals(
                List.of(),
                warnings(() -> tell(
                        "set_property a burns_in_sun 0", "set_property a charged 0", "set_property a teleports 0")));
        assertEquals(
                3,
                warnings(() -> tell(
                                "set_property a burns_in_sun 1", "set_property a charged 1", "set_property a size 2"))
                        .size());
    }

    @Test
    void withoutLibsDisguisesThatIsLoggedOnce() {
        spawn(Cow.class);
        assertEquals(
                List.of("a disguise needs the plugin LibsDisguises, so mobs look like themselves"),
                warnings(() -> tell("disguise a minecraft:husk", "disguise a minecraft:pig", "disguise a")));
    }

    @Test
    void aDisguiseOutlastsALoadAndANewBody() {
        MockBukkit.createMockPlugin("LibsDisguises");
        Husk husk = spawn(Husk.class);
        tell("disguise a minecraft:pig");
        assertEquals(new MobDisguise(new DisguiseType(EntityType.PIG)), DisguiseAPI.getDisguise(husk));
        tell("disguise a minecraft:arrow");
        assertEquals(new MiscDisguise(new DisguiseType(EntityType.ARROW)), DisguiseAPI.getDisguise(husk));

        tell("disguise a minecraft:player skin=Alex");
        Zombie zombie = MockGame.convert(
                MockGame.reload(husk, Husk.class), Zombie.class, EntityTransformEvent.TransformReason.DROWNED);
        tick(1);
        PlayerDisguise disguise = (PlayerDisguise) DisguiseAPI.getDisguise(zombie);
        assertEquals(List.of("Alex", true), List.of(disguise.skin, disguise.showsMobsName));
    }

    @Test
    void aDisguisesOptionsOutlastALoadAndANewBody() {
        MockBukkit.createMockPlugin("LibsDisguises");
        assertEquals(
                List.of("baby true"),
                ((MobDisguise) passedOn("pig baby=1")).getWatcher().given());
        assertEquals(
                List.of(), ((MobDisguise) passedOn("slime baby=1")).getWatcher().given());
        assertEquals(
                List.of("block SAND"),
                ((MiscDisguise) passedOn("falling_block material=sand"))
                        .getWatcher()
                        .given());
        assertEquals(
                List.of("item APPLE"),
                ((MiscDisguise) passedOn("item material=apple")).getWatcher().given());
        assertFalse(((PlayerDisguise) passedOn("player nameless=1")).showsName);
        assertTrue(((PlayerDisguise) passedOn("player")).showsName);
    }

    @Test
    void aMaterialMustFitTheDisguise() {
        MockBukkit.createMockPlugin("LibsDisguises");
        Husk husk = spawn(Husk.class);
        assertEquals(
                1,
                warnings(() -> tell("disguise a minecraft:falling_block material=apple"))
                        .size());
        assertNull(DisguiseAPI.getDisguise(husk));
    }

    /** Disguises a husk in place of an earlier disguise, and gives what it wears after a load and a conversion. */
    private Disguise passedOn(String words) {
        Husk husk = spawn(Husk.class);
        tell(husk, "disguise it minecraft:player nameless=1", "disguise it minecraft:" + words);
        assertTrue(husk.isAdult());
        Zombie zombie = MockGame.convert(
                MockGame.reload(husk, Husk.class), Zombie.class, EntityTransformEvent.TransformReason.DROWNED);
        tick(1);
        return DisguiseAPI.getDisguise(zombie);
    }

    @Test
    void aSkinMustBeAPlayersName() {
        MockBukkit.createMockPlugin("LibsDisguises");
        Husk husk = spawn(Husk.class);
        assertEquals(
                1, warnings(() -> tell("disguise a minecraft:player skin={}")).size());
        assertNull(DisguiseAPI.getDisguise(husk));
    }
}
