package dev.tussle.minestom.standalone;

import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.damage.DamageType;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.item.PickupItemEvent;
import net.minestom.server.tag.Tag;

/** The least combat that a fight needs, since Minestom has none: a blow does the attacker's attack damage. */
final class Melee {
    private static final int IMMUNE_TICKS = 10;
    private static final Tag<Long> IMMUNE_UNTIL = Tag.Long("immune_until").defaultValue(0L);

    private Melee() {}

    static void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(EntityAttackEvent.class, Melee::onAttack)
                .addListener(
                        PickupItemEvent.class,
                        event -> event.setCancelled(!(event.getLivingEntity() instanceof Player player
                                && player.getInventory().addItemStack(event.getItemStack()))));
    }

    private static void onAttack(EntityAttackEvent event) {
        if (!(event.getEntity() instanceof LivingEntity attacker)
                || !(event.getTarget() instanceof LivingEntity victim)
                || victim.getAliveTicks() < victim.getTag(IMMUNE_UNTIL)) {
            return;
        }
        var type = attacker instanceof Player ? DamageType.PLAYER_ATTACK : DamageType.MOB_ATTACK;
        float amount = (float) attacker.getAttributeValue(Attribute.ATTACK_DAMAGE);
        if (victim.damage(new Damage(type, attacker, attacker, null, amount))) {
            victim.setTag(IMMUNE_UNTIL, victim.getAliveTicks() + IMMUNE_TICKS);
            if (victim instanceof EntityCreature mob) {
                mob.setTarget(attacker);
            }
        }
    }
}
