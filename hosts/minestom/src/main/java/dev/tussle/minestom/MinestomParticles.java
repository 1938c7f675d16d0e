package dev.tussle.minestom;

import static dev.tussle.adapter.Names.known;

import dev.tussle.Effect;
import dev.tussle.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.minestom.server.color.Color;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.server.play.ParticlePacket;
import net.minestom.server.particle.Particle;
import net.minestom.server.utils.PacketSendingUtils;

/** Shows particles to the players who are near enough to see them. */
final class MinestomParticles {
    /** A client draws none that are further away, unless it is forced to. */
    private static final double SIGHT = 32;

    private static final int OPAQUE = 255;

    /** Every projectile's trail names its particle every tick. */
    private final Map<String, Particle> byName = new HashMap<>();

    void show(Instance world, Effect.Particle effect, Effect.ParticleOptions options, List<Vector> points) {
        Particle particle =
                byName.computeIfAbsent(effect.particle(), id -> known(Particle.fromKey(id), "particle", id));
        particle = options.color() == null ? particle : coloured(particle, new Color(options.color() & 0xffffff));
        if (options.fade() != null && particle instanceof Particle.DustColorTransition dust) {
            particle = dust.withTransitionColor(new Color(options.fade() & 0xffffff));
        }
        particle = options.size() == null
                ? particle
                : sized(particle, options.size().floatValue());
        particle = options.material() == null ? particle : madeOf(particle, options.material());
        Vec spread = options.spreads() == null
                ? new Vec(effect.spread())
                : Convert.pos(options.spreads()).asVec();
        double reach = options.range() == null ? SIGHT + 2 * spread.length() : options.range();
        boolean isForced = options.range() != null && reach > SIGHT;
        for (Vector point : points) {
            Pos at = Convert.pos(point);
            List<Player> viewers = new ArrayList<>();
            for (Player player : world.getPlayers()) {
                if (player.getDistanceSquared(at) <= reach * reach) {
                    viewers.add(player);
                }
            }
            PacketSendingUtils.sendGroupedPacket(
                    viewers,
                    new ParticlePacket(particle, isForced, false, at, spread, (float) options.speed(), effect.count()));
        }
    }

    private static Particle coloured(Particle particle, Color color) {
        return switch (particle) {
            case Particle.Dust it -> it.withColor(color);
            case Particle.DustColorTransition it -> it.withColor(color).withTransitionColor(color);
            case Particle.EntityEffect it -> it.withColor(OPAQUE, color);
            case Particle.TintedLeaves it -> it.withColor(OPAQUE, color);
            case Particle.Flash it -> it.withColor(OPAQUE, color);
            case Particle.Effect it -> it.withColor(color);
            case Particle.InstantEffect it -> it.withColor(color);
            case Particle.Trail it -> it.withColor(color);
            default -> particle;
        };
    }

    private static Particle sized(Particle particle, float size) {
        return switch (particle) {
            case Particle.Dust it -> it.withScale(size);
            case Particle.DustColorTransition it -> it.withScale(size);
            default -> particle;
        };
    }

    private static Particle madeOf(Particle particle, String material) {
        return switch (particle) {
            case Particle.Block it -> it.withBlock(ChangedBlocks.named(material));
            case Particle.BlockMarker it -> it.withBlock(ChangedBlocks.named(material));
            case Particle.BlockCrumble it -> it.withBlock(ChangedBlocks.named(material));
            case Particle.DustPillar it -> it.withBlock(ChangedBlocks.named(material));
            case Particle.FallingDust it -> it.withBlock(ChangedBlocks.named(material));
            case Particle.Item it -> it.withItem(item(material));
            default -> particle;
        };
    }

    /** A client is cut off by a particle of no item. */
    static ItemStack item(String id) {
        Material material = Material.fromKey(id);
        return ItemStack.of(known(Material.AIR.equals(material) ? null : material, "item", id));
    }
}
