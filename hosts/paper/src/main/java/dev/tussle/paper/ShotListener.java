package dev.tussle.paper;

import dev.tussle.adapter.Host;
import org.bukkit.World;
import org.bukkit.entity.AbstractArrow;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Firework;
import org.bukkit.entity.FishHook;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Player;
import org.bukkit.entity.Projectile;
import org.bukkit.entity.Trident;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.entity.ProjectileLaunchEvent;
import org.bukkit.inventory.ItemStack;
import org.jspecify.annotations.Nullable;

/** Reports shots. Bows, throws and witches each have an event of their own first, but all end in this one. */
final class ShotListener implements Listener {
    private final Host<World, Entity> host;

    ShotListener(Host<World, Entity> host) {
        this.host = host;
    }

    @EventHandler(priority = EventPriority.HIGHEST, ignoreCancelled = true)
    void onLaunch(ProjectileLaunchEvent event) {
        Projectile shot = event.getEntity();
        if (!(shot.getShooter() instanceof LivingEntity shooter) || !isShot(shot)) {
            return;
        }
        ItemStack bow = bow(shot);
        if (!host.reports().shoot(shooter, shot, detail -> bow == null ? null : Convert.item(bow, detail))) {
            event.setCancelled(true);
            // The game has taken a bow's arrow by now. A thrown item is taken only later.
            if (bow != null
                    && shooter instanceof Player player
                    && shot instanceof AbstractArrow arrow
                    && arrow.getPickupStatus() == AbstractArrow.PickupStatus.ALLOWED) {
                EntityActions.give(player, arrow.getItemStack());
            }
        }
    }

    /** A rocket is a shot only from a crossbow. */
    private static boolean isShot(Projectile projectile) {
        return projectile instanceof Firework rocket ? rocket.isShotAtAngle() : !(projectile instanceof FishHook);
    }

    private static @Nullable ItemStack bow(Projectile shot) {
        ItemStack weapon = shot instanceof AbstractArrow arrow && !(shot instanceof Trident) ? arrow.getWeapon() : null;
        return weapon == null || weapon.isEmpty() ? null : weapon;
    }
}
