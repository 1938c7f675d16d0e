package dev.tussle.internal;

import dev.tussle.Effect;
import dev.tussle.EntityId;
import dev.tussle.FloatingTexts;
import dev.tussle.Vector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.sound.Sound;
import net.kyori.adventure.text.Component;
import org.jspecify.annotations.Nullable;

/** Carries out one map's effects, and keeps what they leave on players' screens. Only the ticking thread uses it. */
final class Performer<W, E> {
    // The engine bounds how many effects there are, and these bound what one of them can cost the game or a client.
    private static final double MAX_POWER = 16;
    private static final int MAX_PARTICLES = 4096;
    private static final double MAX_SPEED = 10;

    private static final int MAX_TEXTS = 256;

    /** Minecraft breaks on an entity that is further than this from the origin, along any axis. */
    private static final double MAX_COORDINATE = 30_000_000;

    /** How far a sound of volume 1 carries, in blocks. */
    private static final double EARSHOT = 16;

    private final String map;
    private final Collection<W> worlds;
    private final Services<W, E> services;
    private final Game<W, E> game;
    private final Actions<W, E> actions;
    private final Screens<W, E> screens;
    private final FloatingTexts texts = new FloatingTexts(MAX_TEXTS);
    private final Containers<E> containers;
    private final Map<UUID, Viewer<E>> viewers = new LinkedHashMap<>();
    private final Map<String, Effect.BossBar> barsForEveryone = new HashMap<>();
    private long now;

    Performer(String map, Collection<W> worlds, Services<W, E> services, @Nullable Path containerFile) {
        this.map = map;
        this.worlds = worlds;
        this.services = services;
        this.game = services.game();
        this.screens = services.screens();
        this.actions = services.actions();
        this.containers = new Containers<>(screens, containerFile);
    }

    void addViewer(E player) {
        Hud hud = new Hud(game.audience(player));
        barsForEveryone.values().forEach(bar -> hud.showBar(bar, screens.text(bar.text())));
        Grid<E> grid = new Grid<>(screens, player, services.agenda()::add);
        viewers.put(game.id(player), new Viewer<>(player, hud, grid));
    }

    void removeViewer(E player) {
        Viewer<E> viewer = viewers.remove(game.id(player));
        if (viewer != null) {
            viewer.hud.clear();
            viewer.grid.close();
        }
    }

    void tick() {
        now++;
        texts.tick();
    }

    void save() {
        try {
            containers.save();
        } catch (IOException failure) {
            services.warnings().warn(map, "the containers could not be saved", failure.toString());
        }
    }

    void close() {
        texts.close();
        containers.closeWindows();
        save();
    }

    /** Carries out an effect. Its places are in {@code world}, which is that of the event that led to it. */
    void perform(Effect effect, W world) throws IOException {
        switch (effect) {
            case Effect.OnEntity onEntity -> perform(onEntity);
            case Effect.AtPlace atPlace -> {
                Vector place = atPlace.position();
                if (worlds.contains(world) && isInBounds(place) && game.isLoaded(world, place)) {
                    perform(atPlace, world);
                }
            }
            case Effect.Message message -> send(message);
            case Effect.BossBar bar -> showBar(bar);
            case Effect.HideBossBar bar -> hideBar(bar);
            case Effect.ItemGrid grid -> viewers(grid.to()).forEach(viewer -> viewer.grid.show(grid));
            case Effect.OpenContainer container -> {
                for (Viewer<E> viewer : viewers(container.to())) {
                    containers.open(container, viewer.player);
                }
            }
            case Effect.DiscardContainer container -> containers.discard(container.id());
            case Effect.GameRule rule -> worlds.forEach(each -> actions.setGameRule(each, rule));
            case Effect.ConsoleCommand command -> actions.runAsConsole(command.command());
            case Effect.Custom custom ->
                actions.publish(new CustomEvent<>(
                        world, custom.name(), custom.data(), find(custom.entity()), find(custom.attacker())));
            default -> throw tooNew();
        }
    }

    private void perform(Effect.OnEntity effect) {
        E target = find(effect.target());
        if (target == null) {
            return;
        }
        switch (effect) {
            case Effect.Damage damage -> actions.apply(target, damage, find(damage.attacker()));
            case Effect.SetTarget order -> actions.apply(target, order, find(order.attack()));
            case Effect.Knockback push ->
                actions.apply(target, new Effect.Knockback(push.target(), slowed(push.velocity())), null);
            case Effect.Teleport teleport
            when !isInBounds(teleport.position()) ->
                throw new IllegalArgumentException("that place is outside the world");
            case Effect.Remove _, Effect.SetName _ -> {
                if (!game.isPlayer(target)) {
                    actions.apply(target, effect, null);
                }
            }
            default -> actions.apply(target, effect, null);
        }
    }

    private void perform(Effect.AtPlace effect, W world) {
        switch (effect) {
            case Effect.FloatingText text ->
                texts.add(text, screens.display(world, text, screens.text(text.text()), find(text.hiddenFrom())));
            case Effect.Summon summon -> {
                E mob = actions.summon(world, summon, find(summon.owner()), find(summon.attack()));
                if (mob != null) {
                    services.snapshots().setOrigin(mob, summon);
                }
            }
            case Effect.Launch(var kind, var position, var velocity, var shooter, var cause) -> {
                var launch = new Effect.Launch(kind, position, slowed(velocity), shooter, cause);
                services.snapshots().setOrigin(actions.launch(world, launch, find(shooter)), launch);
            }
            case Effect.Explosion(var position, var power, var fire, var breaks, var attacker, var cause) ->
                actions.explode(
                        world,
                        new Effect.Explosion(position, Math.min(power, MAX_POWER), fire, breaks, attacker, cause),
                        find(attacker));
            case Effect.Particle(var particle, var position, var count, var spread) ->
                actions.showParticles(
                        world, new Effect.Particle(particle, position, Math.min(count, MAX_PARTICLES), spread));
            case Effect.DropItem drop -> actions.drop(world, drop);
            case Effect.Sound sound -> play(sound, world);
            default -> throw tooNew();
        }
    }

    private void send(Effect.Message message) {
        Component text = screens.text(message.text());
        viewers(message.to()).forEach(viewer -> viewer.hud.send(message.channel(), text, now));
        if (message.to() == null && message.channel().equals("chat")) {
            message.text()
                    .plain()
                    .lines()
                    .forEach(line -> services.log().info("{}: {}", map, Warnings.printable(line)));
        }
    }

    private void showBar(Effect.BossBar bar) {
        if (bar.to() == null && (barsForEveryone.size() < Hud.MAX_BARS || barsForEveryone.containsKey(bar.id()))) {
            barsForEveryone.put(bar.id(), bar);
        }
        Component title = screens.text(bar.text());
        viewers(bar.to()).forEach(viewer -> viewer.hud.showBar(bar, title));
    }

    private void hideBar(Effect.HideBossBar bar) {
        if (bar.to() == null) {
            barsForEveryone.remove(bar.id());
        }
        viewers(bar.to()).forEach(viewer -> viewer.hud.hideBar(bar.id()));
    }

    private void play(Effect.Sound effect, W world) {
        Sound sound = Sound.sound(
                Key.key(effect.sound()), Sound.Source.HOSTILE, (float) effect.volume(), (float) effect.pitch());
        Vector at = effect.position();
        double reach = EARSHOT * Math.max(1, effect.volume());
        for (Viewer<E> viewer : viewers(effect.to())) {
            if (world.equals(game.world(viewer.player)) && at.distance(game.position(viewer.player)) <= reach) {
                game.audience(viewer.player).playSound(sound, at.x(), at.y(), at.z());
            }
        }
    }

    private static IllegalArgumentException tooNew() {
        return new IllegalArgumentException("this adapter is older than the engine");
    }

    private static boolean isInBounds(Vector place) {
        return Math.abs(place.x()) < MAX_COORDINATE
                && Math.abs(place.y()) < MAX_COORDINATE
                && Math.abs(place.z()) < MAX_COORDINATE;
    }

    private static Vector slowed(Vector velocity) {
        double speed = velocity.length();
        return speed > MAX_SPEED ? velocity.times(MAX_SPEED / speed) : velocity;
    }

    /** An entity in one of this map's worlds. A map's modules cannot reach one in another map's. */
    private @Nullable E find(@Nullable EntityId id) {
        E entity = services.snapshots().find(id);
        return entity != null && worlds.contains(game.world(entity)) ? entity : null;
    }

    private Collection<Viewer<E>> viewers(@Nullable EntityId to) {
        if (to == null) {
            return viewers.values();
        }
        Viewer<E> viewer = to instanceof EntityId.Uuid uuid ? viewers.get(uuid.value()) : null;
        return viewer == null ? List.of() : List.of(viewer);
    }

    private record Viewer<E>(E player, Hud hud, Grid<E> grid) {}
}
