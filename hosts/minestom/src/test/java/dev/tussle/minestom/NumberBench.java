package dev.tussle.minestom;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.kyori.adventure.text.format.TextColor;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.metadata.display.AbstractDisplayMeta;
import net.minestom.server.entity.metadata.display.TextDisplayMeta;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.instance.Instance;

/** A hit under the default map, with the whole life of its number, against a listener that shows the same. */
final class NumberBench {
    private static final int HITS_A_TICK = 10;
    private static final int TICKS = 20;
    private static final int SHRINK_TICKS = 5;
    private static final double SCALE = 0.8;
    private static final TextColor RED = TextColor.color(0xFF0000);

    private final List<Flight> flights = new ArrayList<>();

    private NumberBench() {}

    static void run(Path folder) throws IOException {
        try (Bench bench = new Bench(folder, Map.of())) {
            NumberBench byHand = new NumberBench();
            Instance plain = bench.world(null, 1);
            plain.eventNode().addListener(EntityDamageEvent.class, byHand::show);
            var costs = Bench.race(
                    100,
                    1000,
                    Map.of(
                            "ours",
                            hits(bench.world("world", 1), bench.tussle::tick),
                            "listener",
                            hits(plain, byHand::tick)));
            Bench.compare("a hit and its number", costs.get("ours"), "listener", costs.get("listener"));
        }
    }

    private static IntConsumer hits(Instance world, Runnable tick) {
        LivingEntity[] mobs = HitBench.crowd(world, true);
        return count -> {
            for (int index = 1; index <= count; index++) {
                LivingEntity victim = mobs[index % mobs.length];
                victim.damage(Damage.fromEntity(mobs[(index + 1) % mobs.length], 1 + index % 97 / 10f));
                victim.setHealth(HitBench.HEALTH);
                if (index % HITS_A_TICK == 0) {
                    tick.run();
                }
            }
            int shown = world.getEntities().size() - mobs.length;
            Bench.check(Math.abs(shown - TICKS * HITS_A_TICK) <= HITS_A_TICK, "the numbers are not all shown");
        };
    }

    private void show(EntityDamageEvent event) {
        LivingEntity victim = event.getEntity();
        var random = ThreadLocalRandom.current();
        Component text = Component.textOfChildren(
                Component.text("-", RED),
                Component.text(Math.round(event.getDamage().getAmount() * 10) / 10.0, RED),
                Component.text("🗡", NamedTextColor.GRAY));
        Entity display = new Entity(EntityType.TEXT_DISPLAY);
        display.setNoGravity(true);
        display.setHasPhysics(false);
        display.editEntityMeta(TextDisplayMeta.class, meta -> {
            meta.setText(text);
            meta.setScale(new Vec(SCALE));
            meta.setBillboardRenderConstraints(AbstractDisplayMeta.BillboardConstraints.CENTER);
            meta.setBackgroundColor(0);
            meta.setShadow(true);
            meta.setPosRotInterpolationDuration(1);
        });
        Pos at = victim.getPosition().add(random.nextDouble(-0.25, 0.25), 1, random.nextDouble(-0.25, 0.25));
        display.setInstance(victim.getInstance(), at);
        flights.add(new Flight(display, new Vec(random.nextDouble(-0.3, 0.3), 0.2, random.nextDouble(-0.3, 0.3))));
    }

    private void tick() {
        flights.removeIf(flight -> !flight.advance());
    }

    private static final class Flight {
        private final Entity display;
        private Vec velocity;
        private int left = TICKS;

        Flight(Entity display, Vec velocity) {
            this.display = display;
            this.velocity = velocity;
        }

        boolean advance() {
            if (--left < 0) {
                display.remove();
                return false;
            }
            display.teleport(display.getPosition().add(velocity));
            velocity = velocity.mul(0.7).sub(0, 0.05, 0);
            if (left < SHRINK_TICKS) {
                display.editEntityMeta(
                        TextDisplayMeta.class, meta -> meta.setScale(new Vec(SCALE * left / SHRINK_TICKS)));
            }
            return true;
        }
    }
}
