package dev.tussle.paper;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesNoArguments;

import java.lang.invoke.MethodHandles;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.MethodCall;
import net.bytebuddy.pool.TypePool;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.mockbukkit.mockbukkit.entity.PlayerMockFactory;
import org.mockbukkit.mockbukkit.inventory.ItemFactoryMock;

/**
 * Gives the MockBukkit for 1.21.4 two methods that later ones have. It makes items and entities itself, so a subclass would
 * not do. JUnit calls this before any of them is loaded.
 */
public final class OldMockBukkit implements LauncherSessionListener {
    static final boolean IS_USED = System.getProperty("paper.version", "").startsWith("1.21.4-");

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        if (IS_USED) {
            var id = MethodCall.invoke(named("getUniqueId"));
            replace(ItemFactoryMock.class, "ItemStackMock", "hasData", FixedValue.value(false));
            replace(
                    PlayerMockFactory.class,
                    "EntityMock",
                    "getScoreboardEntryName",
                    MethodCall.invoke(named("toString").and(takesNoArguments())).onMethodCall(id));
        }
    }

    private static void replace(Class<?> neighbour, String type, String method, Implementation body) {
        ClassLoader loader = neighbour.getClassLoader();
        var unloaded = TypePool.Default.of(loader).describe(neighbour.getPackageName() + "." + type);
        try {
            var lookup = MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup());
            new ByteBuddy()
                    .redefine(unloaded.resolve(), ClassFileLocator.ForClassLoader.of(loader))
                    .method(named(method))
                    .intercept(body)
                    .make()
                    .load(loader, ClassLoadingStrategy.UsingLookup.of(lookup));
        } catch (IllegalAccessException failure) {
            throw new LinkageError(type, failure);
        }
    }
}
