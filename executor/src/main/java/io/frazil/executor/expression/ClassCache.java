package io.frazil.executor.expression;

import java.lang.reflect.Constructor;
import java.util.LinkedHashMap;
import java.util.Map;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;
import org.jspecify.annotations.Nullable;

/** The most recently used generated classes, by their source. Each has its own loader, so it can be unloaded. */
final class ClassCache {
    private final int capacity;
    private final Map<String, Constructor<? extends Evaluator>> classes = new LinkedHashMap<>(16, 0.75f, true);
    private long compilations;

    ClassCache(int capacity) {
        this.capacity = capacity;
    }

    /** The constructor of the class that {@code source} declares. Other threads do not wait for a compilation. */
    Constructor<? extends Evaluator> load(String source) {
        Constructor<? extends Evaluator> constructor = find(source);
        if (constructor == null) {
            constructor = compile(source);
            keep(source, constructor);
        }
        return constructor;
    }

    synchronized long compilations() {
        return compilations;
    }

    private synchronized @Nullable Constructor<? extends Evaluator> find(String source) {
        return classes.get(source);
    }

    private synchronized void keep(String source, Constructor<? extends Evaluator> constructor) {
        compilations++;
        classes.put(source, constructor);
        if (classes.size() > capacity) {
            classes.remove(classes.keySet().iterator().next());
        }
    }

    private static Constructor<? extends Evaluator> compile(String source) {
        SimpleCompiler compiler = new SimpleCompiler();
        compiler.setParentClassLoader(Evaluator.class.getClassLoader());
        try {
            compiler.cook(source);
            return compiler.getClassLoader()
                    .loadClass(ClassSource.NAME)
                    .asSubclass(Evaluator.class)
                    .getConstructor(Object[].class);
        } catch (CompileException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot compile generated code:\n" + source, e);
        }
    }
}
