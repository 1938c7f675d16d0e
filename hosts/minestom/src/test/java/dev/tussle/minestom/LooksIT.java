package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import dev.tussle.adapter.Components;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.kyori.adventure.bossbar.BossBar;
import net.kyori.adventure.sound.Sound;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.metadata.AgeableMobMeta;
import net.minestom.server.entity.metadata.item.ItemEntityMeta;
import net.minestom.server.event.EventListener;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.server.play.ParticlePacket;
import net.minestom.server.network.packet.server.play.SoundEffectPacket;
import net.minestom.server.network.packet.server.play.SpawnEntityPacket;
import net.minestom.server.particle.Particle;
import net.minestom.server.potion.PotionEffect;
import org.junit.jupiter.api.Test;

/** The options that change what a player sees and hears. Alex stands at 8, 8. */
class LooksIT extends SteppedWorld {
    @Test
    void aSoundHasItsCategoryAndAStatusMayHaveNoIcon() throws Exception {
        new Probe(this)
                .tell(
                        "sound block.anvil.land 8,64,8 category=voice",
                        "sound block.anvil.land 8,64,8",
                        "status player speed 1 99 no_icon=1",
                        "status player luck 1 99");
        assertEquals(
                List.of(Sound.Source.VOICE, Sound.Source.HOSTILE),
                sent(SoundEffectPacket.class).stream()
                        .map(SoundEffectPacket::source)
                        .toList());
        assertFalse(alex.getEffect(PotionEffect.SPEED).potion().hasIcon());
        assertTrue(alex.getEffect(PotionEffect.LUCK).potion().hasIcon());
    }

    @Test
    void aBossBarsFlagsChange() throws Exception {
        Probe probe = new Probe(this);
        probe.tell("boss_bar a all King 1 fog=1 music=1");
        BossBar bar = MinecraftServer.getBossBarManager()
                .getPlayerBossBars(alex)
                .iterator()
                .next();
        assertEquals(Set.of(BossBar.Flag.CREATE_WORLD_FOG, BossBar.Flag.PLAY_BOSS_MUSIC), bar.flags());
        probe.tell("boss_bar a all King 1 dark=1");
        assertEquals(Set.of(BossBar.Flag.DARKEN_SCREEN), bar.flags());
        probe.tell("boss_bar a all King 1");
        assertEquals(Set.of(), bar.flags());
    }

    @Test
    void dustFadesAndParticlesReachAsFarAsTheirRange() throws Exception {
        Probe probe = new Probe(this);
        probe.tell(
                "particle dust_color_transition 8,64,8 1 color=255 fade=65280",
                "particle dust_color_transition 8,64,8 1 color=255");
        assertEquals(
                List.of(65280, 255),
                sent(ParticlePacket.class).stream()
                        .map(it -> ((Particle.DustColorTransition) it.particle()).transitionColor())
                        .map(it -> it.red() << 16 | it.green() << 8 | it.blue())
                        .toList());
        packets.clear();
        probe.tell(
                "particle flame 14,64,8 1 range=5",
                "particle flame 14,64,8 2 range=7",
                "particle flame 48,64,8 3",
                "particle flame 48,64,8 4 range=39",
                "particle flame 48,64,8 5 range=41");
        assertEquals(
                List.of("2 false", "5 true"),
                sent(ParticlePacket.class).stream()
                        .map(it -> it.particleCount() + " " + it.overrideLimiter())
                        .toList());
    }

    @Test
    void aBabysDisguiseLeavesTheMobItsAgeAndSize() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature cow = probe.spawn("cow", EntityType.COW, 12, 8);
        double height = cow.getBoundingBox().height();
        for (String kind : List.of("cow", "pig")) {
            probe.tell("disguise cow minecraft:" + kind + " baby=1");
            assertTrue(looksYoung(cow));
            assertEquals(List.of("look baby=0"), look(cow, "baby"));
            assertEquals(height, cow.getBoundingBox().height());
        }
        probe.tell("disguise cow minecraft:pig");
        assertFalse(looksYoung(cow));

        probe.tell("disguise cow minecraft:pig baby=1", "set_property cow baby 1", "disguise cow");
        assertTrue(looksYoung(cow));
        assertEquals(List.of("look baby=1"), look(cow, "baby"));
        assertEquals(height / 2, cow.getBoundingBox().height());
    }

    @Test
    void aNamelessDisguiseHidesTheNameFromPlayersOnly() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature husk = probe.spawn("husk", EntityType.HUSK, 12, 8);
        probe.tell("set_name husk Al", "disguise husk minecraft:player nameless=1");
        assertEquals(List.of("look name=Al"), look(husk, "name"));
        assertShowsNoName(husk);
        probe.tell("set_name husk Bob");
        assertShowsNoName(husk);
        EntityCreature zombie = new EntityCreature(EntityType.ZOMBIE);
        assertTrue(tussle.convert(husk, zombie, "drowned"));
        pass(1);
        assertShowsNoName(zombie);
        probe.tell("disguise husk minecraft:player");
        assertEquals("Bob", Components.plain(zombie.get(DataComponents.CUSTOM_NAME)));
        assertTrue(zombie.isCustomNameVisible());
    }

    @Test
    void aDisguiseHasItsMaterialAndAWrongOneChangesNothing() throws Exception {
        Probe probe = new Probe(this);
        EntityCreature husk = probe.spawn("husk", EntityType.HUSK, 12, 8);
        husk.addViewer(alex);
        probe.tell("disguise husk minecraft:falling_block material=minecraft:sand");
        assertEquals(
                Block.SAND.stateId(), sent(SpawnEntityPacket.class).getLast().data());
        probe.tell("disguise husk minecraft:item material=minecraft:apple");
        probe.tell("disguise husk minecraft:falling_block material=minecraft:apple");
        assertEquals(
                Material.APPLE,
                ((ItemEntityMeta) husk.getEntityMeta()).getItem().material());
        assertEquals(1, logged("no block `minecraft:apple`").size());
    }

    private static void assertShowsNoName(Entity mob) {
        assertNull(mob.get(DataComponents.CUSTOM_NAME));
        assertFalse(mob.isCustomNameVisible());
    }

    private static boolean looksYoung(Entity mob) {
        return ((AgeableMobMeta) mob.getEntityMeta()).isBaby();
    }

    /** What rules read of a mob. */
    private List<String> look(Entity mob, String key) {
        List<String> lines = new ArrayList<>();
        var listener = EventListener.of(
                TussleCustomEvent.class, event -> lines.add(event.data().getAsString()));
        world.eventNode().addListener(listener);
        tussle.sendCustom(world, "probe", new Gson().toJsonTree(List.of("look " + key)), mob, null);
        pass(1);
        world.eventNode().removeListener(listener);
        return lines.stream().filter(line -> line.startsWith("look")).toList();
    }

    private <T> List<T> sent(Class<T> sort) {
        return packets.stream().filter(sort::isInstance).map(sort::cast).toList();
    }
}
