package dev.tussle.paper;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.papermc.paper.registry.TypedKey;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import net.kyori.adventure.key.Keyed;
import org.bukkit.Particle;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.mockbukkit.mockbukkit.MockBukkit;

/**
 * Lets the MockBukkit for 26.1.2 start on the API of 26.2. Each block, sound and so on that is
 * new gets a copy of an old one's data, in files that come before MockBukkit's on the class path.
 */
public final class NewRegistryEntries implements LauncherSessionListener {
    private static final List<String> GROWN = List.of(
            "Attribute",
            "Biome",
            "BlockType",
            "DamageType",
            "DataComponentType",
            "GameEvent",
            "ItemType",
            "JukeboxSong",
            "SoundEvent");
    private static final String REGISTRIES = "registries/registry_key_class_relation.json";

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        if (!NewApiBridge.IS_USED) {
            return;
        }
        try (FileSystem jar = FileSystems.newFileSystem(home(MockBukkit.class))) {
            JsonObject registries = read(jar, REGISTRIES);
            registries.addProperty("minecraft:sulfur_cube_archetype", "org.bukkit.entity.SulfurCube$Archetype");
            write(REGISTRIES, registries);
            for (String registry : GROWN) {
                List<TypedKey<?>> keys = new ArrayList<>();
                for (var field : Class.forName("io.papermc.paper.registry.keys." + registry + "Keys")
                        .getFields()) {
                    keys.add((TypedKey<?>) field.get(null));
                }
                complete(jar, keys.getFirst().registryKey().key().value(), keys);
            }
            complete(jar, "particle_type", List.of(Particle.values()));
        } catch (IOException | ReflectiveOperationException | URISyntaxException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static void complete(FileSystem jar, String registry, List<? extends Keyed> all)
            throws IOException, URISyntaxException {
        String file = "keyed/" + registry + ".json";
        JsonObject data = read(jar, file);
        JsonArray entries = data.getAsJsonArray("values");
        Set<String> known = new HashSet<>();
        entries.forEach(entry -> known.add(entry.getAsJsonObject().get("key").getAsString()));
        for (Keyed each : all) {
            var key = each.key();
            if (known.add(key.asString())) {
                JsonObject copy = entries.get(0).getAsJsonObject().deepCopy();
                copy.addProperty("key", key.asString());
                copy.addProperty("name", key.value().toUpperCase(Locale.ROOT));
                copy.addProperty("ordinal", entries.size());
                copy.addProperty("valued", true);
                entries.add(copy);
            }
        }
        write(file, data);
    }

    private static JsonObject read(FileSystem jar, String file) throws IOException {
        return JsonParser.parseString(Files.readString(jar.getPath(file))).getAsJsonObject();
    }

    private static void write(String file, JsonObject data) throws IOException, URISyntaxException {
        Path path = home(NewRegistryEntries.class).resolve(file);
        Files.createDirectories(path.getParent());
        Files.writeString(path, data.toString());
    }

    private static Path home(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
