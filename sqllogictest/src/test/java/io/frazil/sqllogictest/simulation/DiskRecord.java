package io.frazil.sqllogictest.simulation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What has been done to the files under one folder, and how much of it is durable. It outlives every crash. */
final class DiskRecord {
    private final Path root;
    private final Folder top = new Folder();

    sealed interface Entry permits Folder, FileRecord {
        /** Keeps what was fsynced, and each part of the rest with the probability {@code survival}. */
        void losePower(Random chance, double survival);
    }

    private static final class Folder implements Entry {
        private final Map<String, Entry> visible = new TreeMap<>();
        private final Map<String, Entry> durable = new TreeMap<>();
        private final List<Consumer<Map<String, Entry>>> unsynced = new ArrayList<>();

        <T extends Entry> T add(String name, T entry) {
            change(entries -> entries.put(name, entry));
            return entry;
        }

        void remove(String name) {
            if (visible.get(name) instanceof Folder inner) {
                List.copyOf(inner.visible.keySet()).forEach(inner::remove);
            }
            change(entries -> entries.remove(name));
        }

        void change(Consumer<Map<String, Entry>> change) {
            unsynced.add(change);
            change.accept(visible);
        }

        void sync() {
            unsynced.forEach(change -> change.accept(durable));
            unsynced.clear();
        }

        @Override
        public void losePower(Random chance, double survival) {
            unsynced.removeIf(change -> chance.nextDouble() >= survival);
            sync();
            visible.clear();
            visible.putAll(durable);
            visible.values().forEach(entry -> entry.losePower(chance, survival));
        }

        void writeTo(Path folder) throws IOException {
            Files.createDirectory(folder);
            for (Map.Entry<String, Entry> entry : visible.entrySet()) {
                Path path = folder.resolve(entry.getKey());
                if (entry.getValue() instanceof FileRecord file) {
                    Files.write(path, file.content());
                } else {
                    ((Folder) entry.getValue()).writeTo(path);
                }
            }
        }
    }

    DiskRecord(Path root) {
        this.root = root;
    }

    /** The file at a path, which is created if it is missing. */
    FileRecord file(Path path) {
        Folder folder = folder(path.getParent());
        return folder.visible.get(nameOf(path)) instanceof FileRecord file
                ? file
                : folder.add(nameOf(path), new FileRecord());
    }

    void createFolder(Path path) {
        folder(path);
    }

    /** Renames within one folder, which is all that the engine does. */
    void rename(Path source, Path target) {
        if (!source.getParent().equals(target.getParent())) {
            throw new AssertionError("a rename between folders is not simulated: " + source + " to " + target);
        }
        Folder folder = folder(source.getParent());
        Entry moved = folder.visible.get(nameOf(source));
        folder.change(entries -> {
            entries.remove(nameOf(source));
            entries.put(nameOf(target), moved);
        });
    }

    void delete(Path path) {
        folder(path.getParent()).remove(nameOf(path));
    }

    void syncFolder(Path path) {
        folder(path).sync();
    }

    void losePower(Random chance) {
        top.losePower(chance, List.of(0.0, 0.5, 0.9).get(chance.nextInt(3)));
    }

    /** Creates the folder, which must be missing, as readers would now find it. */
    void writeOut() throws IOException {
        top.writeTo(root);
    }

    private Folder folder(Path path) {
        if (path.equals(root)) {
            return top;
        }
        Folder parent = folder(path.getParent());
        return parent.visible.get(nameOf(path)) instanceof Folder folder
                ? folder
                : parent.add(nameOf(path), new Folder());
    }

    private static String nameOf(Path path) {
        return path.getFileName().toString();
    }
}
