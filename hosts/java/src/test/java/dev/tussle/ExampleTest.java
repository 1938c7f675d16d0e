package dev.tussle;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Runs the example in docs/hosts/java.md. */
class ExampleTest {
    @Test
    void theExampleWorks() {
        List<String> printed = new ArrayList<>();
        fight(Fixtures.DOLPHINS, printed::add);
        assertEquals(List.of("Alex takes 9.0", "Flipper was killed by Alex at 0.00, 0.00, 0.00"), printed);
    }

    static void fight(Path folder, Consumer<String> print) {
        try (Engine engine = Engine.start();
                TussleMap map = engine.open(folder)) {
            Entity alex = Entity.builder(EntityId.of(UUID.randomUUID()), "minecraft:player")
                    .player("Alex")
                    .build();
            Entity flipper = Entity.builder(EntityId.of(UUID.randomUUID()), "minecraft:dolphin")
                    .named("Flipper")
                    .build();

            Outcome bite = map.handle(
                    Event.hurt(alex, "minecraft:mob_attack", 4.5).by(flipper).on("hard"));
            if (!bite.cancelled()) {
                print.accept("Alex takes " + bite.amount());
            }

            Outcome death =
                    map.handle(Event.death(flipper, "minecraft:player_attack").by(alex));
            for (Effect effect : death.effects()) {
                switch (effect) {
                    case Effect.Message message -> print.accept(message.text().plain());
                    default -> print.accept("not carried out: " + effect.jsonName());
                }
            }
        }
    }
}
