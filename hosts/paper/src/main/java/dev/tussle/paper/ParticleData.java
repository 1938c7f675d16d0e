package dev.tussle.paper;

import dev.tussle.Effect;
import java.util.function.Predicate;
import org.bukkit.Color;
import org.bukkit.Location;
import org.bukkit.Material;
import org.bukkit.Particle;
import org.bukkit.Registry;
import org.bukkit.Vibration;
import org.bukkit.inventory.ItemStack;
import org.jspecify.annotations.Nullable;

/** The colour, block or the like that some particles must have. What an effect leaves out has a default. */
final class ParticleData {
    private static final int TRAVEL_TICKS = 20;

    // Paper refuses dust of any other size.
    private static final float LEAST_SIZE = 0.01f;
    private static final float MOST_SIZE = 4;

    private ParticleData() {}

    static @Nullable Object of(Particle particle, Effect.ParticleOptions options, Location at) {
        return switch (particle.getDataType().getSimpleName()) {
            case "Color" -> color(options, Color.WHITE);
            case "Spell" -> newer(particle, color(options, Color.WHITE), 1f);
            case "Geyser" -> newer(particle, 1);
            case "GeyserBase" -> newer(particle, 1, 1f);
            case "DustOptions" -> new Particle.DustOptions(color(options, Color.RED), size(options));
            case "DustTransition" -> transition(options);
            case "Trail" -> new Particle.Trail(at, color(options, Color.WHITE), TRAVEL_TICKS);
            case "Vibration" -> new Vibration(new Vibration.Destination.BlockDestination(at), TRAVEL_TICKS);
            case "BlockData" -> material(options, Material::isBlock).createBlockData();
            case "ItemStack" -> ItemStack.of(material(options, it -> it.isItem() && !it.isAir()));
            case "Float" -> Float.valueOf(1);
            case "Integer" -> Integer.valueOf(0);
            default -> null;
        };
    }

    /** Makes data of a class that 1.21.4 lacks. Each has one constructor. */
    private static Object newer(Particle particle, Object... arguments) {
        try {
            return particle.getDataType().getConstructors()[0].newInstance(arguments);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("cannot make the data of the particle " + particle.getKey(), failure);
        }
    }

    private static Particle.DustTransition transition(Effect.ParticleOptions options) {
        Color first = color(options, Color.RED);
        Color second = options.fade() == null ? first : Color.fromRGB(options.fade() & 0xFFFFFF);
        return new Particle.DustTransition(first, second, size(options));
    }

    private static Color color(Effect.ParticleOptions options, Color usual) {
        return options.color() == null ? usual : Color.fromRGB(options.color() & 0xFFFFFF);
    }

    private static float size(Effect.ParticleOptions options) {
        return options.size() == null ? 1 : Math.clamp(options.size().floatValue(), LEAST_SIZE, MOST_SIZE);
    }

    private static Material material(Effect.ParticleOptions options, Predicate<Material> fits) {
        Material named = options.material() == null
                ? Material.STONE
                : Convert.find(Registry.MATERIAL, "block or item", options.material());
        return fits.test(named) ? named : Material.STONE;
    }
}
