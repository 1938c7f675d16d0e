package dev.tussle.minestom;

import com.google.gson.JsonElement;
import dev.tussle.adapter.CustomEvent;
import dev.tussle.adapter.Host;
import java.nio.file.Path;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventNode;
import net.minestom.server.instance.Instance;
import net.minestom.server.tag.Tag;
import net.minestom.server.timer.ExecutionType;
import net.minestom.server.timer.Task;
import net.minestom.server.timer.TaskSchedule;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs maps in a Minestom server. Its methods may be called from any thread. */
public final class Tussle implements AutoCloseable {
    /** The property {@code persistent}. Minestom despawns nothing, but code of yours that does must spare these mobs. */
    public static final Tag<Boolean> PERSISTENT =
            Tag.Boolean("tussle:persistent").defaultValue(false);

    private final Host<Instance, Entity> host;
    private final EventNode<Event> listeners;
    private final Combat combat;
    private final Clicks clicks;
    private final Command operatorCommand;
    private final Task ticker;

    private Tussle(Path folder) {
        host = Host.start(
                folder, new MinestomGame(), new MinestomActions(this::host), LoggerFactory.getLogger("Tussle"));
        listeners = EventNode.all("tussle").setPriority(Integer.MAX_VALUE);
        combat = Combat.install(host, listeners);
        Listeners.install(host, combat, listeners);
        MinecraftServer.getGlobalEventHandler().addChild(listeners);
        clicks = new Clicks(host);
        operatorCommand = MinestomCommands.registerOperator(host);
        ticker = MinecraftServer.getSchedulerManager()
                .buildTask(this::tick)
                .repeat(TaskSchedule.nextTick())
                .executionType(ExecutionType.TICK_END)
                .schedule();
    }

    /**
     * Starts the engine with the settings in a folder, and closes it when the server stops. Call this after
     * {@code MinecraftServer.init()}. If the engine cannot start, that is logged and the server runs without rules.
     */
    public static Tussle start(Path folder) {
        Tussle tussle = new Tussle(folder);
        MinecraftServer.getSchedulerManager().buildShutdownTask(tussle::close);
        return tussle;
    }

    /**
     * Gives an instance the map that the settings choose for this name, until the instance is unregistered. The first
     * use of a module compiles it, which can take seconds.
     */
    public void bind(Instance instance, String name) {
        host.bind(instance, name);
        combat.refresh();
    }

    /** Heals an entity as the rules allow. Minestom has no event for healing, so modules see only what comes here. */
    public void heal(LivingEntity entity, double amount, String reason) {
        EntityActions.healAsAllowed(entity, amount, reason, host.reports());
    }

    /**
     * Turns a mob into another, as when a zombie drowns, so that a boss goes on in its new body. That body takes the old
     * one's place, tags, name, equipment and target, and the old one is removed.
     *
     * @param body a mob that is not yet in an instance
     * @param reason such as {@code drowned}, {@code cured} or {@code converted}
     * @return false if a rule or a listener has stopped it, and the old mob stays
     * @throws IllegalArgumentException if either is a player, the old one is in no instance, or the new one is in one
     */
    public boolean convert(LivingEntity old, LivingEntity body, String reason) {
        return Bodies.convert(old, body, reason);
    }

    /**
     * Spawns a piece of a slime where the slime is. It has the slime's summoner, but is no boss.
     *
     * @return false if a rule or a listener has stopped it
     * @throws IllegalArgumentException as {@link #convert} does
     */
    public boolean split(LivingEntity slime, LivingEntity piece) {
        return Bodies.split(slime, piece);
    }

    /** Whether one has summoned the other, or both go back to one summoner. */
    public boolean areAllies(Entity one, Entity other) {
        return host.areAllies(one, other);
    }

    /** Whether a mob may choose this target: it is no ally, and the mob's enemies allow it. Your target selectors should ask. */
    public boolean mayTarget(Entity mob, Entity target) {
        return host.mayTarget(mob, target);
    }

    /** Sends a custom event to the modules of an instance's map. Theirs arrive as {@link TussleCustomEvent}. */
    public void sendCustom(
            Instance instance, String name, JsonElement data, @Nullable Entity entity, @Nullable Entity attacker) {
        host.reports().custom(new CustomEvent<>(instance, name, data, entity, attacker));
    }

    /** Writes every map's state to disk. Call it when you save your instances. */
    public void save() {
        host.save();
    }

    /** Saves and closes every map. Closing twice does nothing. */
    @Override
    public void close() {
        ticker.cancel();
        combat.close();
        clicks.close();
        MinecraftServer.getGlobalEventHandler().removeChild(listeners);
        MinecraftServer.getCommandManager().unregister(operatorCommand);
        host.close();
    }

    void tick() {
        combat.refresh();
        host.tick();
    }

    Host<Instance, Entity> host() {
        return host;
    }
}
