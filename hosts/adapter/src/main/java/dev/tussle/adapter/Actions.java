package dev.tussle.adapter;

import dev.tussle.Effect;
import dev.tussle.EntityId;
import dev.tussle.FloatingTexts.Display;
import dev.tussle.Task;
import dev.tussle.Text;
import dev.tussle.Vector;
import dev.tussle.Worlds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.sound.Sound;
import net.kyori.adventure.text.Component;
import org.jspecify.annotations.Nullable;

/**
 * How an adapter changes its game. This has the effects that Adventure and {@link Screens} can carry out, and a game
 * adds the rest.
 *
 * <p>These are called only from {@link Host#tick} and {@link Host#close}, never inside one of the game's own handlers,
 * but for the ending of stuns and blocks. Throw for a name that the game does not know: the host logs it and carries on.
 */
public abstract class Actions<W, E> implements Effects<W, E> {
    /** How far a sound of volume 1 carries, in blocks. */
    private static final double EARSHOT = 16;

    private final Screens<W, E> screens;
    private final Map<EntityId, Hud> huds = new HashMap<>();
    private final Map<EntityId, Grid<E>> grids = new HashMap<>();
    private final Map<Long, Display> displays = new HashMap<>();

    /** By the id of their map. */
    private final Map<Integer, Containers<E>> containers = new HashMap<>();

    /** A text that goes to many players comes in as many effects, one after another. */
    private @Nullable Text lastText;

    private Component lastComponent = Component.empty();

    protected Actions(Screens<W, E> screens) {
        this.screens = screens;
    }

    /** The JSON names of the effects that this game cannot carry out, so that loading warns of them. */
    protected abstract Set<String> unsupported();

    /** Tells the server's other plugins. */
    protected abstract void publish(CustomEvent<W, E> event);

    /** Registers a module's command, which calls {@link Commands#run}. Returns what unregisters it. */
    protected abstract Runnable registerCommand(String name, Commands<W, E> commands);

    /** A player has changed map. Send them the commands again, and undo what the last map did to them. */
    protected abstract void changedMap(E player);

    /**
     * Replaces a mob's goals, but not how it picks targets. It is called again when the mob loads or gets a new body.
     * Returns false if the mob can have none.
     */
    protected abstract boolean giveGoals(E mob, Goals goals);

    /** Gives a mob the target that was picked among its enemies, or none. */
    protected abstract void aim(E mob, @Nullable E target);

    /** Begins or ends a stun, by means that are not saved. {@link Host#isStunned} tells whose blows to cancel. */
    protected abstract void setStunned(E entity, boolean isStunned);

    /** Shows the players nearby a block at a place or, given null, the one that is really there. */
    protected abstract void sendBlock(W world, BlockPlace at, @Nullable String block);

    /**
     * Sets a block with no physics. First it saves the present one in the same chunk, unless one is saved for that place.
     * The game must put back all that a chunk has saved when it loads. Returns false, and does nothing, if the present
     * block holds data or cannot be broken.
     */
    protected abstract boolean placeBlock(W world, BlockPlace at, String block);

    /** Puts back what {@link #placeBlock} has saved for a place, if anything, and forgets it. */
    protected abstract void restoreBlock(W world, BlockPlace at);

    @Override
    public final void setGoals(E target, Effect.SetGoals effect, Scene<W, E> scene) {
        if (!scene.host.behaviours.setGoals(target, effect)) {
            scene.cannotTake(target, "goals");
        }
    }

    @Override
    public final void setEnemies(E target, Effect.SetEnemies effect, Scene<W, E> scene) {
        scene.host.behaviours.setEnemies(target, effect);
    }

    @Override
    public final void stun(E target, Effect.Stun effect, Scene<W, E> scene) {
        scene.host.behaviours.stuns.start(target, effect.ticks());
    }

    @Override
    public final void showBlock(W world, Effect.ShowBlock effect, Scene<W, E> scene) {
        BlockPlace at = BlockPlace.of(effect.position());
        scene.host.shownBlocks.add(scene.task.map(), world, at, effect.block(), effect.ticks());
    }

    @Override
    public final void setBlock(W world, Effect.SetBlock effect, Scene<W, E> scene) {
        BlockPlace at = BlockPlace.of(effect.position());
        scene.host.setBlocks.add(scene.task.map(), world, at, effect.block(), effect.ticks());
    }

    @Override
    public final void message(Effect.Message effect, Effect.MessageOptions options, Scene<W, E> scene) {
        Component text = component(effect.text());
        for (E player : scene.players()) {
            // A player who has left the map keeps no HUD.
            boolean isHere = scene.find(scene.host.snapshots.id(player)) != null;
            Hud hud = isHere ? hud(player, scene) : new Hud(scene.host.game.audience(player));
            hud.send(effect.channel(), text, options, scene.host.now());
        }
    }

    @Override
    public final void bossBar(Effect.BossBar effect, Effect.BossBarOptions options, Scene<W, E> scene) {
        Component title = component(effect.text());
        scene.players().forEach(player -> hud(player, scene).showBar(effect, options, title));
    }

    @Override
    public final void hideBossBar(Effect.HideBossBar effect, Scene<W, E> scene) {
        scene.players().forEach(player -> hud(player, scene).hideBar(effect.id()));
    }

    @Override
    public final void sound(W world, Effect.Sound effect, Effect.SoundOptions options, Scene<W, E> scene) {
        Sound.Source category = options.category() == null
                ? Sound.Source.HOSTILE
                : Sound.Source.NAMES.valueOr(options.category(), Sound.Source.HOSTILE);
        Sound sound = Sound.sound(Key.key(effect.sound()), category, (float) effect.volume(), (float) effect.pitch());
        Game<W, E> game = scene.host.game;
        Vector at = effect.position();
        double reach = EARSHOT * Math.max(1, effect.volume());
        for (E player : scene.players()) {
            if (world.equals(game.world(player)) && at.distance(game.position(player)) <= reach) {
                game.audience(player).playSound(sound, at.x(), at.y(), at.z());
            }
        }
    }

    @Override
    public final void floatingText(W world, Effect.FloatingText effect, Scene<W, E> scene) {
        Display display = screens.display(world, effect, component(effect.text()), scene.find(effect.hiddenFrom()));
        displays.put(scene.task.display(), display);
    }

    @Override
    public final void itemGrid(Effect.ItemGrid effect, Scene<W, E> scene) {
        for (E player : scene.players()) {
            grids.computeIfAbsent(effect.to(), id -> new Grid<>(screens, player, scene.host::later))
                    .show(effect);
        }
    }

    @Override
    public final void openContainer(Effect.OpenContainer effect, Scene<W, E> scene) {
        try {
            for (E player : scene.players()) {
                containers(scene).open(effect, player);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure.getMessage(), failure);
        }
    }

    @Override
    public final void discardContainer(Effect.DiscardContainer effect, Scene<W, E> scene) {
        try {
            containers(scene).discard(effect.id());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure.getMessage(), failure);
        }
    }

    @Override
    public final void custom(Effect.Custom effect, Scene<W, E> scene) {
        W world = scene.host.lastWorld(scene.task.world());
        if (world != null) {
            publish(new CustomEvent<>(
                    world, effect.name(), effect.data(), scene.find(effect.entity()), scene.find(effect.attacker())));
        }
    }

    final void moveTexts(Task moves) {
        for (long gone : moves.gone()) {
            Display display = displays.remove(gone);
            if (display != null) {
                display.remove();
            }
        }
        for (Task.Frame frame : moves.frames()) {
            Display display = displays.get(frame.display());
            if (display != null) {
                display.move(frame.position(), frame.scale());
            }
        }
    }

    final void showBarsAgain(EntityId player) {
        Hud hud = huds.get(player);
        if (hud != null) {
            hud.showBarsAgain();
        }
    }

    final void clearScreen(EntityId player) {
        Hud hud = huds.remove(player);
        Grid<E> grid = grids.remove(player);
        if (hud != null) {
            hud.clear();
        }
        if (grid != null) {
            grid.close();
        }
    }

    final void saveContainers(Host<W, E> host) {
        containers.values().forEach(ofMap -> save(ofMap, host));
    }

    /** Closes and saves the containers of the maps that are gone. */
    final void closeContainers(IntPredicate isOpen, Host<W, E> host) {
        containers.entrySet().removeIf(ofMap -> {
            boolean isGone = !isOpen.test(ofMap.getKey());
            if (isGone) {
                ofMap.getValue().closeWindows();
                save(ofMap.getValue(), host);
            }
            return isGone;
        });
    }

    private void save(Containers<E> ofMap, Host<W, E> host) {
        try {
            ofMap.save();
        } catch (IOException failure) {
            host.warn("the containers could not be saved", failure);
        }
    }

    private Component component(Text text) {
        if (!text.equals(lastText)) {
            lastComponent = screens.text(text);
            lastText = text;
        }
        return lastComponent;
    }

    private Hud hud(E player, Scene<W, E> scene) {
        return huds.computeIfAbsent(scene.host.snapshots.id(player), id -> new Hud(scene.host.game.audience(player)));
    }

    private Containers<E> containers(Scene<W, E> scene) {
        Worlds.Binding map = scene.host.lastMap(scene.task.map());
        Path state = map == null ? null : map.state();
        return containers.computeIfAbsent(
                scene.task.map(),
                id -> new Containers<>(screens, state == null ? null : Path.of(state + ".containers.json")));
    }
}
