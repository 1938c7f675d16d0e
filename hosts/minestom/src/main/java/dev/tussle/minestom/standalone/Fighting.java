package dev.tussle.minestom.standalone;

import dev.tussle.minestom.Tussle;
import io.github.togar2.pvp.MinestomPvP;
import io.github.togar2.pvp.events.FinalDamageEvent;
import io.github.togar2.pvp.feature.CombatFeatureSet;
import io.github.togar2.pvp.feature.CombatFeatures;
import io.github.togar2.pvp.feature.FeatureType;
import io.github.togar2.pvp.feature.provider.DifficultyProvider;
import io.github.togar2.pvp.utils.CombatVersion;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.item.PickupItemEvent;

/** MinestomPvP's combat, with what it leaves to a server: mobs that strike and strike back, and picking items up. */
final class Fighting {
    private Fighting() {}

    static void install(Tussle tussle) {
        MinestomPvP.init();
        // The library's explosions do 1 damage wherever they are, so there is no TNT.
        CombatFeatureSet features = CombatFeatures.getVanilla(CombatVersion.MODERN, DifficultyProvider.DEFAULT)
                .remove(FeatureType.EXPLOSIVE)
                .build();
        MinecraftServer.getGlobalEventHandler()
                .addChild(features.createNode())
                .addListener(EntityAttackEvent.class, event -> {
                    if (event.getEntity() instanceof EntityCreature mob) {
                        features.get(FeatureType.ATTACK).performAttack(mob, event.getTarget());
                    }
                })
                .addListener(FinalDamageEvent.class, event -> {
                    if (event.getEntity() instanceof EntityCreature mob
                            && event.getDamage().getAttacker() instanceof LivingEntity attacker
                            && !attacker.equals(mob)
                            && !attacker.isInvulnerable()
                            && tussle.mayTarget(mob, attacker)) {
                        mob.setTarget(attacker);
                    }
                })
                .addListener(
                        PickupItemEvent.class,
                        event -> event.setCancelled(event.getLivingEntity() instanceof Player player
                                && !player.getInventory().addItemStack(event.getItemStack())));
    }
}
