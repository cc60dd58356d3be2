package io.frazil.functions;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Runs the methods and constructors of functions so that what they throw reaches the caller unwrapped. */
final class Reflection {
    private Reflection() {}

    static Object invoke(Method method, @Nullable Object receiver, Object[] arguments) {
        try {
            return method.invoke(receiver, arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    /** Calls the static method that makes an accumulator or iterator. */
    static Object make(Method factory, CallSite site) {
        return invoke(factory, null, siteIfWanted(factory, site));
    }

    /** A new object to call {@code method} on, or null if it is static. */
    static @Nullable Object newReceiver(Method method, CallSite site) {
        if (Modifier.isStatic(method.getModifiers())) {
            return null;
        }
        Constructor<?> constructor = method.getDeclaringClass().getConstructors()[0];
        try {
            return constructor.newInstance(siteIfWanted(constructor, site));
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    private static Object[] siteIfWanted(Executable target, CallSite site) {
        return target.getParameterCount() == 0 ? new Object[0] : new Object[] {site};
    }

    private static RuntimeException unwrap(ReflectiveOperationException failure) {
        if (failure instanceof InvocationTargetException && failure.getCause() instanceof RuntimeException thrown) {
            return thrown;
        }
        return new IllegalStateException("cannot run a function's code", failure);
    }
}
