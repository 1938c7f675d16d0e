package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.togar2.pvp.feature.FeatureType;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Checks the simulated world's movement against a server with MinestomPvP. A mob starts 10 blocks from a player who stands
 * still and swings an iron sword at whatever is in reach. Only a client can move a player, so this one resists knockback.
 */
class DuelsIT extends PvpWorld {
    private static final double REACH = 3;
    private static final double SWING_TICKS = 12.5;
    private static final int MOST_TICKS = 2400;

    /** In ticks from the start, and in health. */
    private record Duel(double firstHit, double end, double taken) {}

    @ParameterizedTest
    @CsvSource({
        "zombie, melee, 1, 0, 0.05",
        "zombie, melee, 1, 2, 0.05",
        "vindicator, melee, 1, 0, 0.05",
        "zombie, melee, 0, 0, 0.25",
        "vindicator, melee, 0, 0, 0.25",
        "skeleton, ranged, 0, 0, 0.25",
    })
    void theSimulatedDuelComesNear(String kind, String goal, int resistance, int slowness, double share)
            throws Exception {
        world.eventNode().addChild(pvp);
        start("""
                [mobs.it]
                kind = '%s'
                health = 58
                attributes = { attack_damage = 3, armor = 0, knockback_resistance = %d }
                goals = ['%s']
                rules.slow = { on = 'spawn', if = '%d > 0', do = [{ status = 'slowness', level = %d, duration = '9m' }] }
                """.formatted(kind, resistance, goal, slowness, Math.max(slowness, 1)));
        Duel real = play(EntityType.fromKey(kind));
        Duel simulated = simulate(kind);
        System.out.printf(
                "%s, resistance %d, slowness %d: real %s, simulated %s%n", kind, resistance, slowness, real, simulated);
        assertEquals(real.firstHit, simulated.firstHit, 3 + share * real.firstHit);
        assertEquals(real.end, simulated.end, 3 + share * real.end);
        assertEquals(real.taken, simulated.taken, 3 + share * real.taken);
    }

    private Duel play(EntityType kind) {
        alex.getAttribute(Attribute.KNOCKBACK_RESISTANCE).setBaseValue(1);
        alex.getAttribute(Attribute.MAX_HEALTH).setBaseValue(100);
        alex.setHealth(100);
        // Too hungry to heal.
        alex.setFood(10);
        alex.refreshOnGround(true);
        alex.setItemInMainHand(ItemStack.of(Material.IRON_SWORD));
        pass(20);
        Fighter mob = new Fighter(kind);
        mob.setTag(MinestomGame.TAGS, List.of("mobs.it"));
        mob.setInstance(world, HERE.add(0, 0, 10));
        pass(2);
        mob.setTarget(alex);
        double ready = 0;
        int firstHit = 0;
        int tick = 0;
        while (!(mob.isDead() || alex.isDead()) && ++tick < MOST_TICKS) {
            if (ready <= tick && isInReach(mob)) {
                ready = (tick - ready < 1 ? ready : tick) + SWING_TICKS;
                alex.lookAt(mob);
                features.get(FeatureType.ATTACK).performAttack(alex, mob);
            }
            pass(1);
            firstHit = firstHit == 0 && (mob.getHealth() < 58 || alex.getHealth() < 100) ? tick : firstHit;
        }
        return new Duel(firstHit, tick, 100 - Math.max(alex.getHealth(), 0));
    }

    private boolean isInReach(Fighter mob) {
        Pos way = mob.getPosition().sub(alex.getPosition());
        double half = mob.getBoundingBox().width() / 2;
        return Math.hypot(Math.max(Math.abs(way.x()) - half, 0), Math.max(Math.abs(way.z()) - half, 0)) <= REACH;
    }

    private Duel simulate(String kind) throws Exception {
        Files.writeString(folder.resolve("duel.toml"), """
                [[step]]
                join = 'Alex'
                health = 100
                equipment.mainhand = 'iron_sword'
                properties.knockback_resistance = 1
                [[step]]
                spawn = 'mob'
                kind = '%s'
                tags = ['mobs.it']
                position = [0, 64, 10]
                target = 'Alex'
                [[step]]
                fight = ['Alex', 'mob']
                skill = 'rooted'
                """.formatted(kind));
        var command = List.of(System.getProperty("tussle.command"), "run", "maps/arena", "duel.toml");
        try (Program run = new Program(folder, command)) {
            assertEquals(0, run.awaitExit(), run::transcript);
            double now = 0;
            var duel = new Duel(0, 0, 0);
            for (String line : run.transcript().lines().toList()) {
                var time = Pattern.compile("^ *([0-9.]+)s ").matcher(line);
                var health = Pattern.compile(" (Alex|mob) ([0-9.]+)/[0-9]+$").matcher(line);
                now = time.find() ? Math.round(20 * Double.parseDouble(time.group(1))) : now;
                if (health.find()) {
                    double taken =
                            health.group(1).equals("mob") ? duel.taken : 100 - Double.parseDouble(health.group(2));
                    duel = new Duel(duel.firstHit > 0 ? duel.firstHit : now, now, taken);
                }
            }
            assertTrue(run.transcript().contains(" dies"), run::transcript);
            return duel;
        }
    }
}
