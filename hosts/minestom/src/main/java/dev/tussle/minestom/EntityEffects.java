package dev.tussle.minestom;

import static dev.tussle.internal.Names.known;

import dev.tussle.Effect;
import dev.tussle.internal.Names;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import net.kyori.adventure.key.Key;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.metadata.MobMeta;
import net.minestom.server.inventory.TransactionOption;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.packet.server.play.HitAnimationPacket;
import net.minestom.server.potion.Potion;
import net.minestom.server.potion.PotionEffect;
import net.minestom.server.scoreboard.Team;
import net.minestom.server.scoreboard.TeamManager;
import org.jspecify.annotations.Nullable;

/** The effects on one entity. One that makes no sense for its target, such as health for an arrow, does nothing. */
final class EntityEffects {
    private EntityEffects() {}

    static void apply(Entity target, Effect.OnEntity effect, @Nullable Entity other) {
        switch (effect) {
            case Effect.SetName name -> {
                target.set(DataComponents.CUSTOM_NAME, name.text() == null ? null : Convert.text(name.text()));
                target.setCustomNameVisible(name.text() != null);
            }
            case Effect.AddTag tag -> editTags(target, tags -> tags.add(tag.tag()));
            case Effect.RemoveTag tag -> editTags(target, tags -> tags.remove(tag.tag()));
            case Effect.Status status -> setStatus(target, status);
            case Effect.Knockback push ->
                target.setVelocity(
                        target.getVelocity().add(Convert.pos(push.velocity().times(Convert.TICKS_PER_SECOND))));
            case Effect.Teleport teleport -> {
                Pos now = target.getPosition();
                target.teleport(Convert.pos(teleport.position()).withView(now));
            }
            case Effect.Remove _ -> target.remove();
            case Effect.SetTarget _ when target instanceof EntityCreature mob -> mob.setTarget(other);
            case Effect.GiveItem gift
            when target instanceof Player player -> {
                ItemStack left = player.getInventory().addItemStack(Convert.stack(gift.item()), TransactionOption.ALL);
                MinestomActions.drop(player.getInstance(), player.getPosition(), left);
            }
            default -> {
                if (target instanceof LivingEntity living) {
                    applyToLiving(living, effect, other);
                }
            }
        }
    }

    private static void applyToLiving(LivingEntity target, Effect.OnEntity effect, @Nullable Entity other) {
        switch (effect) {
            case Effect.Damage damage -> {
                var type = MinecraftServer.getDamageTypeRegistry().getKey(Key.key(damage.damageType()));
                target.damage(new Damage(
                        known(type, "damage type", damage.damageType()), other, other, null, (float) damage.amount()));
            }
            case Effect.SetAttribute change -> {
                Attribute attribute = known(Attribute.fromKey(change.attribute()), "attribute", change.attribute());
                target.getAttribute(attribute)
                        .setBaseValue(Math.clamp(change.value(), attribute.minValue(), attribute.maxValue()));
                if (target.getHealth() > target.getAttributeValue(Attribute.MAX_HEALTH)) {
                    target.heal();
                }
            }
            case Effect.SetHealth health when !target.isDead() -> target.setHealth((float) health.health());
            case Effect.SetProperty property -> setProperty(target, property);
            case Effect.Ignite fire -> target.setFireTicks(fire.ticks());
            case Effect.Reaction reaction
            when reaction.flinches() ->
                target.sendPacketToViewersAndSelf(new HitAnimationPacket(target.getEntityId(), 0));
            case Effect.Equip equip ->
                target.setEquipment(
                        known(Convert.SLOTS.get(equip.slot()), "slot", equip.slot()), Convert.stack(equip.item()));
            default -> {}
        }
    }

    private static void setProperty(LivingEntity target, Effect.SetProperty effect) {
        switch (effect.property()) {
            case "invulnerable" -> target.setInvulnerable(effect.isOn());
            case "glowing" -> target.setGlowing(effect.isOn());
            case "silent" -> target.setSilent(effect.isOn());
            case "team" -> target.setTeam(team(effect.value().getAsString()));
            case "no_ai" -> {
                if (target.getEntityMeta() instanceof MobMeta mob) {
                    mob.setNoAi(effect.isOn());
                }
            }
            case "no_hunger" -> {} // Nobody gets hungry in Minestom.
            default -> throw Names.unknown("property", effect.property());
        }
    }

    private static @Nullable Team team(String name) {
        TeamManager teams = MinecraftServer.getTeamManager();
        return name.isEmpty() ? null : teams.exists(name) ? teams.getTeam(name) : teams.createTeam(name);
    }

    private static void setStatus(Entity target, Effect.Status effect) {
        PotionEffect status = known(PotionEffect.fromKey(effect.status()), "status", effect.status());
        if (effect.level() == 0) {
            target.removeEffect(status);
        } else {
            target.addEffect(
                    new Potion(status, effect.level() - 1, effect.ticks(), Potion.ICON_FLAG | Potion.PARTICLES_FLAG));
        }
    }

    private static void editTags(Entity target, Consumer<Set<String>> edit) {
        Set<String> tags = new LinkedHashSet<>(target.getTag(MinestomGame.TAGS));
        edit.accept(tags);
        target.setTag(MinestomGame.TAGS, tags.stream().limit(Names.MAX_TAGS).toList());
    }
}
