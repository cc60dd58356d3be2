package io.frazil.sqllogictest.simulation;

import java.io.IOException;
import java.io.InputStream;
import net.bytebuddy.dynamic.DynamicType;

/** Loads afresh the modules that touch the disk, with one class replaced. So the product needs no switch that breaks it. */
final class MutantLoader extends ClassLoader {
    private static final String RELOADED = "io\\.frazil\\.(log|kafka|iceberg|engine|sqllogictest)\\..*";

    private final DynamicType mutant;

    MutantLoader(DynamicType mutant) {
        super(MutantLoader.class.getClassLoader());
        this.mutant = mutant;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.matches(RELOADED)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? findClass(name) : loaded;
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (original == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code =
                    name.equals(mutant.getTypeDescription().getName()) ? mutant.getBytes() : original.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
