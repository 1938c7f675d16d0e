package dev.tussle.minestom;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;

/** The conformance suite's module in a stepped world. A test gives it orders, to have any effect carried out. */
final class Probe {
    private final SteppedWorld test;

    /** Starts the map, in which Alex is called {@code player}. */
    Probe(SteppedWorld test) throws IOException, InterruptedException {
        this.test = test;
        Path settings = test.folder.resolve("tussle.toml");
        ConformanceIT.conform(test.folder, "setup", ".");
        Files.writeString(settings, "cache = '" + TestServer.CACHE + "'\n" + Files.readString(settings));
        test.tussle = Tussle.start(test.folder);
        test.tussle.bind(test.world, "world");
        test.join();
    }

    /** Has the orders carried out, which takes a tick. */
    void tell(String... orders) {
        test.tussle.sendCustom(test.world, "probe", new Gson().toJsonTree(List.of(orders)), null, null);
        test.pass(1);
    }

    /** Spawns a mob with no AI of its own, which orders then know by its label. */
    EntityCreature spawn(String label, EntityType kind, double x, double z) {
        return spawn(label, new EntityCreature(kind), x, z);
    }

    <T extends EntityCreature> T spawn(String label, T mob, double x, double z) {
        tell("label " + label);
        mob.setInstance(test.world, new Pos(x, 64, z));
        test.pass(2);
        return mob;
    }
}
