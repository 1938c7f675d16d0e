package dev.tussle.minestom;

import dev.tussle.adapter.Host;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityProjectile;
import net.minestom.server.entity.Player;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventNode;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.instance.Instance;
import org.jspecify.annotations.Nullable;

/** How the rules join the server's combat, which is Minestom's own or MinestomPvP's. */
interface Combat {
    /** Adds its listeners to a node that listens last. */
    static Combat install(Host<Instance, Entity> host, EventNode<Event> last) {
        Hits hits = new Hits(host);
        if (Combat.class.getResource("/io/github/togar2/pvp/MinestomPvP.class") != null) {
            return new PvpCombat(host, hits, last);
        }
        last.addListener(EntityDamageEvent.class, hits::onDamage);
        return new Combat() {};
    }

    /** Catches up with what the server's author has registered since the last call. */
    default void refresh() {}

    /** Who has shot or thrown an entity, if it is a projectile. */
    default @Nullable Entity shooter(Entity entity) {
        return entity instanceof EntityProjectile projectile ? projectile.getShooter() : null;
    }

    /** A player's throw has been cancelled. */
    default void giveBack(Entity projectile, Player thrower) {}

    default void close() {}
}
