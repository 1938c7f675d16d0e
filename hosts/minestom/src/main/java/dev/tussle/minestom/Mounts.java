package dev.tussle.minestom;

import net.minestom.server.entity.Entity;
import net.minestom.server.event.player.PlayerInputEvent;
import net.minestom.server.tag.Tag;

/** Seats entities on others. */
final class Mounts {
    /** The id of the vehicle on which a rule has seated an entity. */
    private static final Tag<Integer> SEATED_ON = Tag.Transient("tussle:seated_on");

    private Mounts() {}

    /** Returns false if the vehicle is the rider, or rides it, or is in another instance. */
    static boolean seat(Entity rider, Entity vehicle) {
        for (Entity below = vehicle; below != null; below = below.getVehicle()) {
            if (below.equals(rider) || !rider.getInstance().equals(below.getInstance())) {
                return false;
            }
        }
        vehicle.addPassenger(rider);
        rider.setTag(SEATED_ON, vehicle.getEntityId());
        return true;
    }

    static void getOff(Entity rider) {
        Entity vehicle = rider.getVehicle();
        if (vehicle != null) {
            vehicle.removePassenger(rider);
        }
    }

    /** Minestom itself lets no player off by sneaking. */
    static void onInput(PlayerInputEvent event) {
        Entity vehicle = event.getPlayer().getVehicle();
        if (vehicle != null
                && event.isHoldingShiftKey()
                && Integer.valueOf(vehicle.getEntityId())
                        .equals(event.getPlayer().getTag(SEATED_ON))) {
            getOff(event.getPlayer());
        }
    }
}
