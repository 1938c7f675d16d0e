package dev.tussle.paper;

import java.lang.invoke.MethodHandles;
import java.util.function.UnaryOperator;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.pool.TypePool;

/** Changes a class of MockBukkit that it makes instances of itself, where a subclass would not do. */
final class ClassPatch {
    private ClassPatch() {}

    /** The class must not have been loaded yet, so it is found by its name and by another class of its package. */
    static void apply(Class<?> neighbour, String type, UnaryOperator<DynamicType.Builder<?>> change) {
        ClassLoader loader = neighbour.getClassLoader();
        var unloaded = TypePool.Default.of(loader).describe(neighbour.getPackageName() + "." + type);
        define(
                neighbour,
                type,
                change.apply(new ByteBuddy().redefine(unloaded.resolve(), ClassFileLocator.ForClassLoader.of(loader))));
    }

    /** Adds a class to a package, or takes the place of one that has not been loaded. */
    static void define(Class<?> neighbour, String type, DynamicType.Builder<?> made) {
        try {
            var lookup = MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup());
            made.name(neighbour.getPackageName() + "." + type)
                    .make()
                    .load(neighbour.getClassLoader(), ClassLoadingStrategy.UsingLookup.of(lookup));
        } catch (IllegalAccessException failure) {
            throw new LinkageError(type, failure);
        }
    }
}
