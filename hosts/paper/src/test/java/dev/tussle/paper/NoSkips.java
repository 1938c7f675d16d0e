package dev.tussle.paper;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** MockBukkit skips a test that reaches what it has not implemented, even in its set-up. This fails it. */
final class NoSkips implements TestExecutionExceptionHandler, LifecycleMethodExecutionExceptionHandler {
    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable thrown) {
        throw new AssertionError(thrown.toString(), thrown);
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable thrown) {
        handleTestExecutionException(context, thrown);
    }
}
