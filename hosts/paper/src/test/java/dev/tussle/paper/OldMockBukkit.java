package dev.tussle.paper;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesNoArguments;

import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.implementation.MethodCall;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.mockbukkit.mockbukkit.entity.PlayerMockFactory;
import org.mockbukkit.mockbukkit.inventory.ItemFactoryMock;

/** Gives the MockBukkit for 1.21.4 two methods that later ones have. JUnit calls this before it loads any test. */
public final class OldMockBukkit implements LauncherSessionListener {
    static final boolean IS_USED = System.getProperty("paper.version", "").startsWith("1.21.4-");

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        if (!IS_USED) {
            return;
        }
        ClassPatch.apply(
                ItemFactoryMock.class,
                "ItemStackMock",
                type -> type.method(named("hasData")).intercept(FixedValue.value(false)));
        var id = MethodCall.invoke(named("toString").and(takesNoArguments()))
                .onMethodCall(MethodCall.invoke(named("getUniqueId")));
        ClassPatch.apply(
                PlayerMockFactory.class,
                "EntityMock",
                type -> type.method(named("getScoreboardEntryName")).intercept(id));
    }
}
