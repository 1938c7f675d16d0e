package dev.tussle.paper;

import static net.bytebuddy.matcher.ElementMatchers.isAbstract;
import static net.bytebuddy.matcher.ElementMatchers.isConstructor;
import static net.bytebuddy.matcher.ElementMatchers.named;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.InvocationHandlerAdapter;
import net.bytebuddy.implementation.MethodCall;
import net.kyori.adventure.audience.Audience;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import net.kyori.adventure.util.Ticks;
import org.bukkit.Bukkit;
import org.bukkit.event.entity.EntityEvent;
import org.bukkit.inventory.meta.Damageable;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.mockbukkit.mockbukkit.MockBukkit;
import org.mockbukkit.mockbukkit.adventure.Languages;

/** There is no MockBukkit for 26.2. With this and {@link NewRegistryEntries}, the one for 26.1.2 runs on that API. */
public final class NewApiBridge implements LauncherSessionListener {
    static final boolean IS_USED = System.getProperty("paper.version", "").startsWith("26.2.");

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        if (!IS_USED) {
            return;
        }
        ClassPatch.apply(
                MockBukkit.class,
                "MockBukkitInternalAPIBridge",
                type -> type.method(isAbstract())
                        .intercept(InvocationHandlerAdapter.of(
                                (bridge, method, arguments) -> callInOldPlace(method, arguments))));
        // Its plain text needs Adventure 4, so Adventure's own is used.
        Consumer<Object> unchanged = builder -> {};
        ClassPatch.define(
                Languages.class,
                "PlainTextComponentProviderImpl",
                new ByteBuddy()
                        .subclass(PlainTextComponentSerializer.Provider.class)
                        .method(named("plainText"))
                        .intercept(InvocationHandlerAdapter.of((provider, method, none) -> unchanged))
                        .method(named("plainTextSimple"))
                        .intercept(InvocationHandlerAdapter.of((provider, method, none) ->
                                PlainTextComponentSerializer.builder().build())));
        // Adventure 5 and Paper have dropped these, which MockBukkit names in methods that nothing calls.
        ClassPatch.define(Audience.class, "MessageType", new ByteBuddy().makeInterface());
        ClassPatch.define(
                PlainTextComponentSerializer.class, "PlainComponentSerializer", new ByteBuddy().makeInterface());
        ClassPatch.define(Ticks.class, "Buildable$Builder", new ByteBuddy().makeInterface());
        ClassPatch.define(Damageable.class, "BookMeta$BookMetaBuilder", new ByteBuddy().makeInterface());
        // MockBukkit calls the constructor that had no source.
        ClassPatch.apply(EntityEvent.class, "EntityPotionEffectEvent", type -> {
            var full = type.toTypeDescription()
                    .getDeclaredMethods()
                    .filter(isConstructor())
                    .getOnly();
            List<TypeDescription> parameters =
                    new ArrayList<>(full.getParameters().asTypeList().asErasures());
            parameters.remove(3);
            return type.defineConstructor(Visibility.PUBLIC)
                    .withParameters(parameters)
                    .intercept(MethodCall.invoke(full)
                            .withArgument(0, 1, 2)
                            .with((Object) null)
                            .withArgument(3, 4, 5));
        });
    }

    /** Paper has moved these methods from {@code UnsafeValues}, where MockBukkit still has them. */
    @SuppressWarnings("deprecation")
    private static Object callInOldPlace(Method method, Object[] arguments) throws ReflectiveOperationException {
        Object old = Bukkit.getUnsafe();
        return old.getClass()
                .getMethod(method.getName(), method.getParameterTypes())
                .invoke(old, arguments);
    }
}
