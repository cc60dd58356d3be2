package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class WarehouseTest {
    @Test
    void loadsAndCreatesNothingWithoutASink(@TempDir Path folder) throws Exception {
        List<String> asked = new ArrayList<>();
        ClassLoader libraries = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                asked.add(name);
                if (name.startsWith("io.frazil.iceberg.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
        URL module = Warehouse.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader fresh = new URLClassLoader(new URL[] {module}, libraries)) {
            ((AutoCloseable) fresh.loadClass(Warehouse.class.getName())
                            .getConstructor(Storage.class, Path.class, long.class)
                            .newInstance(new Storage(new LocalDisk(), failure -> {}), folder.resolve("warehouse"), 1))
                    .close();
        }
        assertThat(asked).contains(Warehouse.class.getName()).noneMatch(name -> name.startsWith("org."));
        assertThat(folder).isEmptyDirectory();
    }
}
