package dev.tussle.paper;

import dev.tussle.Effect;
import dev.tussle.adapter.Actions;
import dev.tussle.adapter.Names;
import dev.tussle.adapter.Scene;
import dev.tussle.adapter.Stacks;
import io.papermc.paper.entity.TeleportFlag;
import io.papermc.paper.registry.RegistryAccess;
import io.papermc.paper.registry.RegistryKey;
import org.bukkit.Difficulty;
import org.bukkit.Location;
import org.bukkit.Registry;
import org.bukkit.World;
import org.bukkit.attribute.Attribute;
import org.bukkit.damage.DamageScaling;
import org.bukkit.damage.DamageSource;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Player;
import org.bukkit.event.entity.EntityRegainHealthEvent.RegainReason;
import org.bukkit.event.player.PlayerTeleportEvent.TeleportCause;
import org.bukkit.inventory.ItemStack;
import org.bukkit.inventory.PlayerInventory;
import org.bukkit.potion.PotionEffect;
import org.bukkit.potion.PotionEffectType;
import org.bukkit.tag.DamageTypeTags;
import org.jspecify.annotations.Nullable;

/** The effects on one entity. One that makes no sense for its target, such as health for an arrow, does nothing. */
abstract class EntityActions extends Actions<World, Entity> {
    /** Without this, Paper before 1.21.10 does not teleport an entity that is ridden. */
    @SuppressWarnings("removal")
    static final TeleportFlag WITH_RIDERS = TeleportFlag.EntityState.RETAIN_PASSENGERS;

    private final Hunger hunger;
    private final Flags flags;
    private final EffectHits hits;

    EntityActions(PaperScreens screens, Hunger hunger, Flags flags, EffectHits hits) {
        super(screens);
        this.hunger = hunger;
        this.flags = flags;
        this.hits = hits;
    }

    @Override
    protected void changedMap(Entity player) {
        hunger.setOff(player, false);
        ((Player) player).updateCommands();
    }

    @Override
    public void damage(Entity target, Effect.Damage effect, Effect.DamageOptions options, Scene<World, Entity> scene) {
        if (!(target instanceof LivingEntity living) || living.isDead()) {
            return;
        }
        var types = RegistryAccess.registryAccess().getRegistry(RegistryKey.DAMAGE_TYPE);
        DamageType type = Convert.find(types, "damage type", effect.damageType());
        hits.land(living, effect.amount(), source(living, type, scene.find(effect.attacker())), !options.noKnockback());
    }

    @Override
    public void heal(Entity target, Effect.Heal effect, Scene<World, Entity> scene) {
        if (target instanceof LivingEntity living && !living.isDead()) {
            living.heal(effect.amount(), RegainReason.CUSTOM);
        }
    }

    @Override
    public void setAttribute(Entity target, Effect.SetAttribute effect, Scene<World, Entity> scene) {
        Attribute attribute = Convert.find(Registry.ATTRIBUTE, "attribute", effect.attribute());
        if (target instanceof LivingEntity living && !living.isDead()) {
            Attributes.set(living, attribute, effect.value());
            PlainMobs.removeRandomBonuses(living.getAttribute(attribute));
            if (living.getHealth() > PaperGame.fullHealth(living)) {
                living.setHealth(PaperGame.fullHealth(living));
            }
        }
    }

    @Override
    public void setProperty(Entity target, Effect.SetProperty effect, Scene<World, Entity> scene) {
        if (!EntityProperties.set(target, effect, hunger, flags)) {
            scene.cannotTake(target, "the property `" + effect.property() + "`");
        }
    }

    @Override
    public void setHealth(Entity target, Effect.SetHealth effect, Scene<World, Entity> scene) {
        if (target instanceof LivingEntity living && !living.isDead()) {
            living.setHealth(Math.clamp(effect.health(), 0, PaperGame.fullHealth(living)));
        }
    }

    @Override
    public void setName(Entity target, Effect.SetName effect, Scene<World, Entity> scene) {
        target.customName(effect.text() == null ? null : Convert.text(effect.text()));
        target.setCustomNameVisible(effect.text() != null && !Flags.isOff(target, Flags.NAME_VISIBLE));
    }

    @Override
    public void addTag(Entity target, Effect.AddTag effect, Scene<World, Entity> scene) {
        target.addScoreboardTag(effect.tag());
    }

    @Override
    public void removeTag(Entity target, Effect.RemoveTag effect, Scene<World, Entity> scene) {
        target.removeScoreboardTag(effect.tag());
    }

    @Override
    public void status(Entity target, Effect.Status effect, Effect.StatusOptions options, Scene<World, Entity> scene) {
        PotionEffectType type = Convert.find(Registry.MOB_EFFECT, "status", effect.status());
        if (target instanceof LivingEntity living && !living.isDead()) {
            // The game would keep a stronger status rather than replace it.
            living.removePotionEffect(type);
            if (effect.level() > 0) {
                living.addPotionEffect(new PotionEffect(
                        type, effect.ticks(), effect.level() - 1, true, !options.hidden(), !options.noIcon()));
            }
        }
    }

    @Override
    public void ignite(Entity target, Effect.Ignite effect, Scene<World, Entity> scene) {
        target.setFireTicks(effect.ticks());
    }

    @Override
    public void knockback(Entity target, Effect.Knockback effect, Scene<World, Entity> scene) {
        target.setVelocity(target.getVelocity().add(Convert.velocity(effect.velocity())));
    }

    @Override
    public void setVelocity(Entity target, Effect.SetVelocity effect, Scene<World, Entity> scene) {
        target.setVelocity(Convert.velocity(effect.velocity()));
    }

    @Override
    public void reaction(Entity target, Effect.Reaction effect, Scene<World, Entity> scene) {
        if (target instanceof LivingEntity living && !living.isDead() && effect.flinches()) {
            living.playHurtAnimation(0);
        }
    }

    @Override
    public void setTarget(Entity target, Effect.SetTarget effect, Scene<World, Entity> scene) {
        if (target instanceof Mob mob) {
            mob.setTarget(scene.find(effect.attack()) instanceof LivingEntity enemy ? enemy : null);
        }
    }

    @Override
    public void mount(Entity target, Effect.Mount effect, Scene<World, Entity> scene) {
        Entity vehicle = scene.find(effect.vehicle());
        if (effect.vehicle() == null) {
            target.leaveVehicle();
        } else if (vehicle != null
                && !vehicle.equals(target)
                && vehicle.getWorld().equals(target.getWorld())) {
            vehicle.addPassenger(target);
        }
    }

    @Override
    public void face(Entity target, Effect.Face effect, Scene<World, Entity> scene) {
        float yaw = Location.normalizeYaw((float) (effect.yaw() % 360));
        target.setRotation(yaw, (float) Math.clamp(effect.pitch(), -90, 90));
        if (target instanceof Mob mob) {
            mob.setBodyYaw(yaw);
        }
    }

    @Override
    protected void aim(Entity mob, @Nullable Entity target) {
        if (mob instanceof Mob hunter) {
            hunter.setTarget((LivingEntity) target);
        }
    }

    @Override
    protected void setStunned(Entity entity, boolean isStunned) {
        if (entity instanceof LivingEntity living) {
            Stuns.set(living, isStunned);
        }
    }

    @Override
    public void remove(Entity target, Effect.Remove effect, Scene<World, Entity> scene) {
        target.remove();
    }

    @Override
    public void teleport(Entity target, Effect.Teleport effect, Scene<World, Entity> scene) {
        var position = effect.position();
        Location to = target.getLocation().set(position.x(), position.y(), position.z());
        if (Convert.isLoaded(target.getWorld(), position)) {
            flags.teleport(target, to);
        } else {
            var unused = target.teleportAsync(to, TeleportCause.PLUGIN, WITH_RIDERS);
        }
    }

    @Override
    public void giveItem(Entity target, Effect.GiveItem effect, Scene<World, Entity> scene) {
        if (target instanceof Player player) {
            give(player, Convert.stack(effect.item()));
        }
    }

    @Override
    public void takeItem(Entity target, Effect.TakeItem effect, Scene<World, Entity> scene) {
        if (target instanceof Player player) {
            PlayerInventory inventory = player.getInventory();
            int left = take(inventory, inventory.getHeldItemSlot(), effect.item(), effect.count());
            for (int slot = 0; slot < inventory.getSize() && left > 0; slot++) {
                left = take(inventory, slot, effect.item(), left);
            }
        }
    }

    /** Returns how many are still to be taken. */
    private static int take(PlayerInventory inventory, int slot, String wanted, int count) {
        ItemStack stack = inventory.getItem(slot);
        if (stack == null || !Stacks.isWanted(wanted, stack.getType().getKey().asString(), () -> ItemTags.of(stack))) {
            return count;
        }
        int taken = Math.min(count, stack.getAmount());
        inventory.setItem(slot, taken == stack.getAmount() ? null : stack.asQuantity(stack.getAmount() - taken));
        return count - taken;
    }

    @Override
    public void equip(Entity target, Effect.Equip effect, Scene<World, Entity> scene) {
        var slot = Names.known(Convert.SLOTS.get(effect.slot()), "slot", effect.slot());
        ItemStack stack = Convert.stack(effect.item());
        if (target instanceof LivingEntity living && !living.isDead() && living.getEquipment() != null) {
            if (living.canUseEquipmentSlot(slot)) {
                living.getEquipment().setItem(slot, stack);
            } else if (!stack.isEmpty()) {
                scene.cannotTake(target, "an item in the slot `" + effect.slot() + "`");
            }
        }
    }

    /** On Peaceful the game drops, with no event, any hit on a player that it would scale by difficulty. */
    private static DamageSource source(LivingEntity victim, DamageType type, @Nullable Entity attacker) {
        boolean isSpared = victim instanceof Player && victim.getWorld().getDifficulty() == Difficulty.PEACEFUL;
        DamageType plain = DamageTypeTags.BYPASSES_ARMOR.isTagged(type) ? DamageType.GENERIC : DamageType.MOB_ATTACK;
        var source = DamageSource.builder(isSpared && type.getDamageScaling() == DamageScaling.ALWAYS ? plain : type);
        if (attacker != null) {
            source.withDirectEntity(attacker);
            if (!isSpared || attacker instanceof Player) {
                source.withCausingEntity(attacker);
            }
        }
        return source.build();
    }

    /** What does not fit is dropped. */
    static void give(Player player, ItemStack stack) {
        if (!stack.isEmpty()) {
            for (ItemStack left : player.getInventory().addItem(stack).values()) {
                player.getWorld().dropItem(player.getLocation(), left);
            }
        }
    }
}
