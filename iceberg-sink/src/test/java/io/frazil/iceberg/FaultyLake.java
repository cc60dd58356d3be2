package io.frazil.iceberg;

import io.frazil.iceberg.catalog.TableCatalog;
import io.frazil.log.Disk;
import io.frazil.log.LocalDisk;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;

/** Reports every step that is taken in the lake to a hook, which can throw or block. */
final class FaultyLake {
    /** Hears steps such as {@code before commit}, {@code after commit} and {@code before delete}. */
    volatile Consumer<String> hook = step -> {};

    /** Whether its catalog claims to be as lax as a REST catalog. */
    volatile boolean comparesOnlySnapshots;

    Disk disk(Path warehouse) {
        return watched(Disk.class, unsynced(Disk.class, new LocalDisk()), warehouse);
    }

    TableCatalog catalog(TableCatalog real) {
        return new TableCatalog() {
            @Override
            public boolean comparesOnlySnapshots() {
                return comparesOnlySnapshots || real.comparesOnlySnapshots();
            }

            @Override
            public Optional<TableOperations> find(String database, String table, Consumer<String> beforeCreating) {
                hook.accept("before find");
                return real.find(database, table, beforeCreating)
                        .map(operations -> watched(TableOperations.class, operations, null));
            }

            @Override
            public TableOperations create(
                    String database, String table, Schema schema, PartitionSpec spec, Map<String, String> settings) {
                return real.create(database, table, schema, spec, settings);
            }
        };
    }

    /** These tests lose no power, and would spend a third of their time in fsync. */
    private static <T> T unsynced(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> {
            try {
                Object result = method.getName().startsWith("sync") ? null : method.invoke(real, args);
                return result instanceof Disk.File file ? unsynced(Disk.File.class, file) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }));
    }

    private <T> T watched(Class<T> type, T real, Path under) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> {
            boolean reported = under == null || ((Path) args[0]).startsWith(under);
            try {
                if (reported) {
                    hook.accept("before " + method.getName());
                }
                Object result = method.invoke(real, args);
                if (reported) {
                    hook.accept("after " + method.getName());
                }
                return result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }));
    }
}
