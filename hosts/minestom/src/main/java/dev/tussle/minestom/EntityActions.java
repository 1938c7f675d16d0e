package dev.tussle.minestom;

import static dev.tussle.adapter.Names.known;

import dev.tussle.Effect;
import dev.tussle.Outcome;
import dev.tussle.adapter.Actions;
import dev.tussle.adapter.Disguise;
import dev.tussle.adapter.Goals;
import dev.tussle.adapter.Host;
import dev.tussle.adapter.Names;
import dev.tussle.adapter.Reports;
import dev.tussle.adapter.Scene;
import dev.tussle.adapter.Stacks;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.kyori.adventure.key.Key;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.instance.Instance;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.inventory.TransactionOption;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.packet.server.play.HitAnimationPacket;
import net.minestom.server.potion.Potion;
import net.minestom.server.potion.PotionEffect;
import org.jspecify.annotations.Nullable;

/** The effects on one entity. One that makes no sense for its target, such as health for an arrow, does nothing. */
abstract class EntityActions extends Actions<Instance, Entity> {
    private static final Duration DROP_LIFE = Duration.ofMinutes(5);

    /** It is started after this is made. */
    private final Supplier<Host<Instance, Entity>> host;

    EntityActions(Supplier<Host<Instance, Entity>> host) {
        super(new MinestomScreens());
        this.host = host;
    }

    /** Minestom has no event for healing, so this is its whole course. */
    static void healAsAllowed(LivingEntity entity, double amount, String reason, Reports<Instance, Entity> reports) {
        if (entity.isDead()) {
            return;
        }
        Outcome verdict = reports.heal(entity, amount, reason);
        if (!verdict.cancelled()) {
            double gain = reports.healed(entity, verdict.amount(), reason);
            entity.setHealth((float) (entity.getHealth() + gain));
        }
    }

    static void drop(Instance world, Pos position, ItemStack stack) {
        if (!stack.isAir()) {
            ItemEntity item = new ItemEntity(stack);
            item.setPickupDelay(Duration.ofMillis(500));
            item.setInstance(world, position);
            item.scheduleRemove(DROP_LIFE);
        }
    }

    @Override
    public void damage(
            Entity target, Effect.Damage effect, Effect.DamageOptions options, Scene<Instance, Entity> scene) {
        if (target instanceof LivingEntity living) {
            var type = MinecraftServer.getDamageTypeRegistry().getKey(Key.key(effect.damageType()));
            Entity attacker = scene.find(effect.attacker());
            living.damage(new EffectDamage(
                    known(type, "damage type", effect.damageType()),
                    attacker,
                    Hits.toFloat(effect.amount()),
                    options.noKnockback()));
        }
    }

    @Override
    public void heal(Entity target, Effect.Heal effect, Scene<Instance, Entity> scene) {
        if (target instanceof LivingEntity living) {
            healAsAllowed(living, effect.amount(), "custom", scene.host().reports());
        }
    }

    @Override
    public void setAttribute(Entity target, Effect.SetAttribute effect, Scene<Instance, Entity> scene) {
        Attribute attribute = known(Attribute.fromKey(effect.attribute()), "attribute", effect.attribute());
        if (target instanceof LivingEntity living) {
            living.getAttribute(attribute)
                    .setBaseValue(Math.clamp(effect.value(), attribute.minValue(), attribute.maxValue()));
            if (living.getHealth() > living.getAttributeValue(Attribute.MAX_HEALTH)) {
                living.heal();
            }
        }
    }

    @Override
    public void setProperty(Entity target, Effect.SetProperty effect, Scene<Instance, Entity> scene) {
        if (effect.property().equals("team")) {
            if (target instanceof LivingEntity living) {
                Teams.join(living, effect.value().getAsString());
            }
            return;
        }
        var value = effect.value();
        boolean isNumber = value.isJsonPrimitive() && value.getAsJsonPrimitive().isNumber();
        if (!Flags.set(target, effect.property(), isNumber ? value.getAsDouble() : effect.isOn() ? 1 : 0)) {
            scene.cannotTake(target, "the property `" + effect.property() + "`");
        }
    }

    @Override
    public void setHealth(Entity target, Effect.SetHealth effect, Scene<Instance, Entity> scene) {
        if (target instanceof LivingEntity living && !living.isDead()) {
            living.setHealth((float) effect.health());
        }
    }

    @Override
    public void setName(Entity target, Effect.SetName effect, Scene<Instance, Entity> scene) {
        Disguises.setName(target, effect.text() == null ? null : Convert.text(effect.text()));
        Flags.set(target, "name_visible", effect.text() == null ? 0 : 1);
    }

    @Override
    public void addTag(Entity target, Effect.AddTag effect, Scene<Instance, Entity> scene) {
        editTags(target, tags -> tags.add(effect.tag()));
    }

    @Override
    public void removeTag(Entity target, Effect.RemoveTag effect, Scene<Instance, Entity> scene) {
        editTags(target, tags -> tags.remove(effect.tag()));
    }

    @Override
    public void status(
            Entity target, Effect.Status effect, Effect.StatusOptions options, Scene<Instance, Entity> scene) {
        PotionEffect status = known(PotionEffect.fromKey(effect.status()), "status", effect.status());
        if (effect.level() == 0) {
            target.removeEffect(status);
        } else {
            // MinestomPvP repeats an instant status at every tick that it lasts.
            int ticks = status.registry().isInstantaneous() ? Math.min(effect.ticks(), 1) : effect.ticks();
            int flags = (options.noIcon() ? 0 : Potion.ICON_FLAG) | (options.hidden() ? 0 : Potion.PARTICLES_FLAG);
            target.addEffect(new Potion(status, effect.level() - 1, ticks, flags));
        }
    }

    @Override
    public void ignite(Entity target, Effect.Ignite effect, Scene<Instance, Entity> scene) {
        if (target instanceof LivingEntity living) {
            living.setFireTicks(effect.ticks());
        }
    }

    @Override
    public void knockback(Entity target, Effect.Knockback effect, Scene<Instance, Entity> scene) {
        target.setVelocity(target.getVelocity().add(Convert.velocity(effect.velocity())));
    }

    @Override
    public void setVelocity(Entity target, Effect.SetVelocity effect, Scene<Instance, Entity> scene) {
        target.setVelocity(Convert.velocity(effect.velocity()));
    }

    @Override
    public void reaction(Entity target, Effect.Reaction effect, Scene<Instance, Entity> scene) {
        if (target instanceof LivingEntity && effect.flinches()) {
            target.sendPacketToViewersAndSelf(new HitAnimationPacket(target.getEntityId(), 0));
        }
    }

    @Override
    public void setTarget(Entity target, Effect.SetTarget effect, Scene<Instance, Entity> scene) {
        if (target instanceof EntityCreature mob) {
            Targets.order(mob, scene.find(effect.attack()));
        }
    }

    @Override
    protected void aim(Entity mob, @Nullable Entity target) {
        if (mob instanceof EntityCreature creature) {
            Targets.order(creature, target);
        }
    }

    @Override
    protected boolean giveGoals(Entity mob, Goals goals) {
        if (mob instanceof EntityCreature creature) {
            Mind.give(creature, goals, host.get());
        }
        return mob instanceof EntityCreature;
    }

    @Override
    protected void setStunned(Entity entity, boolean isStunned) {
        if (isStunned) {
            Stunning.begin((LivingEntity) entity);
        } else {
            Stunning.end((LivingEntity) entity);
        }
    }

    @Override
    public void disguise(Entity target, Effect.Disguise effect, Scene<Instance, Entity> scene) {
        if (target instanceof LivingEntity mob) {
            Disguises.wear(mob, Disguise.of(effect));
        }
    }

    @Override
    public void mount(Entity target, Effect.Mount effect, Scene<Instance, Entity> scene) {
        Entity vehicle = scene.find(effect.vehicle());
        if (effect.vehicle() == null) {
            Mounts.getOff(target);
        } else if (vehicle != null && !Mounts.seat(target, vehicle)) {
            scene.cannotTake(target, "a seat on itself, on its own rider or in another world");
        }
    }

    @Override
    public void face(Entity target, Effect.Face effect, Scene<Instance, Entity> scene) {
        target.setView((float) (effect.yaw() % 360), (float) Math.clamp(effect.pitch(), -90, 90));
    }

    @Override
    public void remove(Entity target, Effect.Remove effect, Scene<Instance, Entity> scene) {
        target.remove();
    }

    @Override
    public void teleport(Entity target, Effect.Teleport effect, Scene<Instance, Entity> scene) {
        Mounts.getOff(target);
        target.teleport(Convert.pos(effect.position()).withView(target.getPosition()));
    }

    @Override
    public void giveItem(Entity target, Effect.GiveItem effect, Scene<Instance, Entity> scene) {
        if (target instanceof Player player) {
            ItemStack left = player.getInventory().addItemStack(Convert.stack(effect.item()), TransactionOption.ALL);
            drop(player.getInstance(), player.getPosition(), left);
        }
    }

    @Override
    public void takeItem(Entity target, Effect.TakeItem effect, Scene<Instance, Entity> scene) {
        if (target instanceof Player player) {
            PlayerInventory inventory = player.getInventory();
            int left = take(inventory, player.getHeldSlot(), effect.item(), effect.count());
            for (int slot = 0; slot < inventory.getSize() && left > 0; slot++) {
                left = take(inventory, slot, effect.item(), left);
            }
        }
    }

    @Override
    public void equip(Entity target, Effect.Equip effect, Scene<Instance, Entity> scene) {
        EquipmentSlot slot = known(Convert.SLOTS.get(effect.slot()), "slot", effect.slot());
        if (target instanceof Player && slot == EquipmentSlot.BODY) {
            scene.cannotTake(target, "an item in the slot `body`");
        } else if (target instanceof LivingEntity living) {
            living.setEquipment(slot, Convert.stack(effect.item()));
        }
    }

    /** Returns how many are still to be taken. */
    private static int take(PlayerInventory inventory, int slot, String wanted, int count) {
        ItemStack stack = inventory.getItemStack(slot);
        if (stack.isAir() || !Stacks.isWanted(wanted, stack.material().name(), () -> Convert.tag(stack))) {
            return count;
        }
        int taken = Math.min(count, stack.amount());
        inventory.setItemStack(slot, stack.consume(taken));
        return count - taken;
    }

    private static void editTags(Entity target, Consumer<Set<String>> edit) {
        Set<String> tags = new LinkedHashSet<>(target.getTag(MinestomGame.TAGS));
        edit.accept(tags);
        target.setTag(MinestomGame.TAGS, tags.stream().limit(Names.MAX_TAGS).toList());
    }
}
