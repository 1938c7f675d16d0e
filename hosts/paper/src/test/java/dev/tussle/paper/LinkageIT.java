package dev.tussle.paper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The one jar links against each version of Paper's API, with that version's Adventure, Gson and Guava. */
class LinkageIT {
    private static final String OLDEST = "1.21.4-R0.1-SNAPSHOT";

    /** A server that has the second class puts it in place of the first, as it loads a plugin that was built before. */
    private static final Map<String, String> REWRITTEN = Map.of(
            "org/bukkit/entity/Cow", "org/bukkit/entity/AbstractCow",
            "org/bukkit/entity/Slime", "org/bukkit/entity/AbstractCubeMob");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                OLDEST,
                "1.21.5-R0.1-SNAPSHOT",
                "1.21.6-R0.1-SNAPSHOT",
                "1.21.7-R0.1-SNAPSHOT",
                "1.21.8-R0.1-SNAPSHOT",
                "1.21.9-R0.1-SNAPSHOT",
                "1.21.10-R0.1-SNAPSHOT",
                "1.21.11-R0.1-SNAPSHOT",
                "26.1.2.build.72-stable",
                "26.2.build.111-stable"
            })
    void theJarLinks(String version) throws Exception {
        assumeTrue(version.startsWith("1.") || Runtime.version().feature() >= 25, "this Paper needs Java 25");
        Map<String, byte[]> classes = pluginAndDriver();
        assertTrue(classes.keySet().containsAll(Set.of("dev.tussle.paper.TusslePlugin", "dev.tussle.adapter.Host")));
        try (URLClassLoader api = api(version)) {
            Map<String, String> renames = new HashMap<>(REWRITTEN);
            renames.values().removeIf(name -> api.getResource(name + ".class") == null);
            assertEquals(Set.of(), new Linker(api, classes, renames).faults());
            if (!renames.isEmpty()) {
                // An owner can turn the rewriting off.
                assertEquals(Set.of(), new Linker(api, classes, Map.of()).faults());
            }
        }
    }

    @Test
    void aMissingMethodIsFound() throws Exception {
        var renames = Map.of("org/bukkit/entity/Phantom", "org/bukkit/entity/Pig");
        try (URLClassLoader api = api(OLDEST)) {
            String faults = new Linker(api, pluginAndDriver(), renames).faults().toString();
            assertTrue(faults.contains("Pig.setSize(I)V"), faults);
        }
    }

    @Test
    void theJarIsForJava21() throws IOException {
        pluginAndDriver().forEach((name, code) -> assertTrue(code[6] == 0 && code[7] <= 65, name));
    }

    /** The driver is what {@link RealServerIT} puts beside the plugin. */
    private static Map<String, byte[]> pluginAndDriver() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        try (ZipFile jar = new ZipFile(System.getProperty("tussle.plugin"))) {
            for (var file : jar.stream().toList()) {
                files.put(file.getName(), jar.getInputStream(file).readAllBytes());
            }
        }
        Path tests = RealServerIT.CLASSES;
        try (Stream<Path> all = Files.walk(tests)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                String name = tests.relativize(file).toString().replace(File.separatorChar, '/');
                if (name.matches("me/.*|.*/(DriverPlugin|PaperDriver|FlagReadings)\\b.*")) {
                    files.put(name, Files.readAllBytes(file));
                }
            }
        }
        Map<String, byte[]> classes = new HashMap<>();
        files.forEach((name, code) -> {
            if (name.endsWith(".class")) {
                classes.put(name.replaceFirst("\\.class$", "").replace('/', '.'), code);
            }
        });
        return classes;
    }

    private URLClassLoader api(String version) throws Exception {
        Path list = folder.resolve("classpath");
        Process maven = new ProcessBuilder(
                        Path.of(System.getProperty("maven.home"), "bin", File.separatorChar == '/' ? "mvn" : "mvn.cmd")
                                .toString(),
                        "--batch-mode",
                        "--quiet",
                        "--no-snapshot-updates",
                        "--file=" + RealServerIT.CLASSES.resolve("linkage/pom.xml"),
                        "-Dmaven.repo.local=" + System.getProperty("maven.repository"),
                        "-Dpaper.version=" + version,
                        "-Dmdep.outputFile=" + list,
                        "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath")
                .redirectErrorStream(true)
                .start();
        String said = new String(maven.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, maven.waitFor(), said);
        List<URL> jars = new ArrayList<>();
        for (String jar : Files.readString(list).split(File.pathSeparator, -1)) {
            jars.add(Path.of(jar).toUri().toURL());
        }
        return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
