package dev.tussle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds and loads the native library: the file that the property {@code tussle.library} names, else the jar's own. */
final class NativeLibrary {
    private static final String PREFIX = "tussle-native-";

    private static boolean isLoaded;

    private NativeLibrary() {}

    /** The properties that name where it may be unpacked. A folder that is mounted noexec will not do. */
    private static final List<String> FOLDERS = List.of("java.io.tmpdir", "user.dir", "user.home");

    static synchronized void load() {
        if (isLoaded) {
            return;
        }
        String chosen = System.getProperty("tussle.library");
        String platform = platform(System.getProperty("os.name"), System.getProperty("os.arch"), isMusl());
        List<String> failures = new ArrayList<>();
        for (String folder : chosen == null ? FOLDERS : List.of("")) {
            try {
                if (chosen == null) {
                    loadCopy(platform, Path.of(System.getProperty(folder)));
                } else {
                    load(Path.of(chosen));
                }
                isLoaded = true;
                return;
            } catch (IOException | UnsatisfiedLinkError failure) {
                failures.add(failure.toString());
            }
        }
        throw unavailable("cannot load the native library on " + platform + ": " + String.join("; ", failures), null);
    }

    @SuppressWarnings("restricted")
    private static void load(Path file) {
        try {
            System.load(file.toAbsolutePath().toString());
        } catch (IllegalCallerException failure) {
            throw unavailable("start Java with --enable-native-access=ALL-UNNAMED", failure);
        }
    }

    /** The jar's folder for a system, such as {@code linux-x86_64}, from Java's names for it. */
    static String platform(String osName, String osArch, boolean isMusl) {
        String os = osName.toLowerCase(Locale.ROOT);
        String system = os.startsWith("windows") ? "windows" : os.startsWith("mac") ? "macos" : os;
        String processor = switch (osArch) {
            case "amd64" -> "x86_64";
            case "arm64" -> "aarch64";
            default -> osArch;
        };
        return system + "-" + processor + (isMusl ? "-musl" : "");
    }

    /** Whether this Java runs on musl, as in Alpine. A system with glibc may have musl installed too. */
    private static boolean isMusl() {
        try {
            return Files.readString(Path.of("/proc/self/maps"), ISO_8859_1).contains("/ld-musl-");
        } catch (IOException notLinux) {
            return false;
        }
    }

    private static void loadCopy(String platform, Path folder) throws IOException {
        String name = System.mapLibraryName("tussle_c");
        try (InputStream library = NativeLibrary.class.getResourceAsStream("natives/" + platform + "/" + name)) {
            if (library == null) {
                throw unavailable(
                        "this jar has no native library for " + platform + ". Build one with `cargo build --release -p"
                                + " tussle-c`, and start Java with -Dtussle.library=PATH",
                        null);
            }
            Path file = Files.createTempFile(folder, PREFIX, "-" + name);
            try {
                try (OutputStream out = Files.newOutputStream(file)) {
                    library.transferTo(out);
                }
                load(file);
            } finally {
                discard(file);
            }
        }
    }

    /** Windows will not delete a library that is in use, so there each run deletes the copies of earlier ones. */
    private static void discard(Path file) {
        if (file.toFile().delete()) {
            return;
        }
        long longAgo = Instant.now().minus(Duration.ofMinutes(1)).toEpochMilli();
        try (DirectoryStream<Path> copies = Files.newDirectoryStream(file.getParent(), PREFIX + "*")) {
            for (Path copy : copies) {
                if (copy.toFile().lastModified() < longAgo) {
                    boolean unused = copy.toFile().delete();
                }
            }
        } catch (IOException ignored) {
            // A copy that stays behind costs only disk space.
        }
    }

    private static TussleException unavailable(String message, @Nullable Throwable cause) {
        return new TussleException(TussleException.Kind.UNAVAILABLE, message, cause);
    }
}
