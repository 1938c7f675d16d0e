package dev.tussle.paper;

import com.destroystokyo.paper.entity.Pathfinder;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.implementation.InvocationHandlerAdapter;
import net.kyori.adventure.text.Component;
import org.bukkit.Material;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.damage.DamageSource;
import org.bukkit.damage.DamageType;
import org.bukkit.entity.Enemy;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Projectile;
import org.bukkit.event.entity.EntityRegainHealthEvent.RegainReason;
import org.bukkit.event.entity.EntityRemoveEvent;
import org.bukkit.inventory.EquipmentSlot;
import org.bukkit.util.Vector;
import org.mockbukkit.mockbukkit.MockBukkit;
import org.mockbukkit.mockbukkit.ServerMock;
import org.mockbukkit.mockbukkit.entity.EntityMock;

/** What every mob has in Paper and lacks in MockBukkit. Each public method replaces the mob's own. */
final class MockBody {
    private static final Map<Class<?>, Class<?>> COMPLETED = new HashMap<>();
    private static final Map<Object, MockBody> BODIES = new HashMap<>();

    private final LivingEntity mob;
    private float lastHurt;
    private boolean despawns = true;
    private boolean picksUp;

    private MockBody(LivingEntity mob) {
        this.mob = mob;
    }

    /** Makes a mob of a mock's class, with these methods. */
    static <T> T create(Class<T> mock) {
        try {
            T made = mock.cast(COMPLETED
                    .computeIfAbsent(mock, MockBody::complete)
                    .getConstructor(ServerMock.class, UUID.class)
                    .newInstance(MockBukkit.getMock(), UUID.randomUUID()));
            MockAttribute.complete((LivingEntity) made);
            return made;
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError(mock.getName(), failure);
        }
    }

    /** Removes an entity. With no cause there is no event, as for one whose spawn was cancelled. */
    static void discard(Object entity, EntityRemoveEvent.Cause cause) {
        try {
            Method remove = EntityMock.class.getDeclaredMethod("remove", EntityRemoveEvent.Cause.class);
            remove.setAccessible(true);
            remove.invoke(entity, cause);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("remove", failure);
        }
    }

    public void damage(double amount, DamageSource source) {
        MockGame.damage(mob, amount, source);
    }

    public void heal(double amount, RegainReason reason) {
        MockGame.heal(mob, amount, reason);
    }

    public double getLastDamage() {
        return lastHurt;
    }

    public void setLastDamage(double damage) {
        lastHurt = (float) damage;
    }

    public boolean getRemoveWhenFarAway() {
        return despawns;
    }

    public void setRemoveWhenFarAway(boolean remove) {
        despawns = remove;
    }

    public boolean shouldDespawnInPeaceful() {
        return mob instanceof Enemy;
    }

    public boolean canUseEquipmentSlot(EquipmentSlot slot) {
        return slot != EquipmentSlot.BODY;
    }

    /** MockBukkit's would first set the health to 0, and Paper does not. */
    public void remove() {
        discard(mob, EntityRemoveEvent.Cause.PLUGIN);
    }

    /** MockBukkit's throws for a team with no colour. */
    public Component teamDisplayName() {
        return mob.name();
    }

    /** The MockBukkit for 1.21.4 throws for one that the mob lacks. */
    public AttributeInstance getAttribute(Attribute attribute) {
        return MockAttribute.all(mob).get(attribute);
    }

    public void registerAttribute(Attribute attribute) {
        MockAttribute.all(mob).put(attribute, new MockAttribute(attribute, 0));
    }

    public boolean isOnGround() {
        return mob.getLocation().subtract(0, 0.01, 0).getBlock().isSolid();
    }

    public boolean isInWater() {
        return mob.getLocation().getBlock().getType() == Material.WATER;
    }

    public void playHurtAnimation(float yaw) {
        ((Mocks.World) mob.getWorld()).show("flinched", mob.getEntityId());
    }

    public boolean getCanPickupItems() {
        return picksUp;
    }

    public void setCanPickupItems(boolean picks) {
        picksUp = picks;
    }

    public Pathfinder getPathfinder() {
        return MockMind.of((Mob) mob).pathfinder();
    }

    /** As in Paper, it throws for a mob with no such attribute. */
    public void attack(Entity target) {
        double amount = mob.getAttribute(Attribute.ATTACK_DAMAGE).getValue();
        ((LivingEntity) target).damage(amount, MockServer.source(DamageType.MOB_ATTACK, mob, mob));
    }

    /** MockBukkit's never enters the world. */
    public <T extends Projectile> T launchProjectile(
            Class<? extends T> kind, Vector velocity, Consumer<? super T> prepare) {
        return mob.getWorld().spawn(mob.getEyeLocation(), kind, shot -> {
            shot.setShooter(mob);
            shot.setVelocity(velocity);
            if (prepare != null) {
                prepare.accept(shot);
            }
        });
    }

    public boolean hasLineOfSight(Entity other) {
        return true;
    }

    // The tests have no use for these.

    public void lookAt(Entity other) {}

    public void setAggressive(boolean isAggressive) {}

    public void setBodyYaw(float yaw) {}

    public void setShouldBurnInDay(boolean burns) {}

    private static Class<?> complete(Class<?> mock) {
        var replaced = Arrays.stream(MockBody.class.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(method -> new MethodDescription.ForLoadedMethod(method).asSignatureToken())
                .toList();
        return new ByteBuddy()
                .subclass(mock)
                .method(method -> replaced.contains(method.asSignatureToken()))
                .intercept(InvocationHandlerAdapter.of(MockBody::call))
                .make()
                .load(MockBody.class.getClassLoader())
                .getLoaded();
    }

    private static Object call(Object mob, Method method, Object[] arguments) throws Throwable {
        MockBody body = BODIES.computeIfAbsent(mob, absent -> new MockBody((LivingEntity) mob));
        try {
            return MockBody.class
                    .getMethod(method.getName(), method.getParameterTypes())
                    .invoke(body, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
