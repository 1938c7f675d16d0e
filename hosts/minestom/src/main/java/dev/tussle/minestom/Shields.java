package dev.tussle.minestom;

import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.server.play.SetCooldownPacket;
import net.minestom.server.tag.Tag;

/** The properties {@code blocking} and {@code shield_ticks}. Minestom keeps no cooldowns of items. */
final class Shields {
    /** In the player's own ticks. */
    private static final Tag<Long> READY_AT = Tag.Transient("tussle:shield_ready_at");

    private Shields() {}

    static boolean isBlocking(Player player) {
        PlayerHand hand = player.getItemUseHand();
        return hand != null && player.getItemInHand(hand).has(DataComponents.BLOCKS_ATTACKS);
    }

    static void lower(Player player, int ticks) {
        player.setTag(READY_AT, player.getAliveTicks() + ticks);
        player.sendPacket(new SetCooldownPacket(Material.SHIELD.name(), ticks));
        if (ticks > 0 && isBlocking(player)) {
            player.refreshActiveHand(false, player.getItemUseHand() == PlayerHand.OFF, false);
            player.clearItemUse();
        }
    }

    static long ticksLeft(Player player) {
        Long readyAt = player.getTag(READY_AT);
        return readyAt == null ? 0 : Math.max(0, readyAt - player.getAliveTicks());
    }

    /** Whether this is a shield that the player cannot raise yet. */
    static boolean isLowered(Player player, ItemStack item) {
        return item.has(DataComponents.BLOCKS_ATTACKS) && ticksLeft(player) > 0;
    }
}
