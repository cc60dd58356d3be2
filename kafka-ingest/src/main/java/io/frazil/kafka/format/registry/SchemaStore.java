package io.frazil.kafka.format.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.WriterSchemas;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The schemas that one source's records have named, each in a file of its own. One thread adds, and any may read.
 *
 * <p>That the registry had no schema for an id needs no file: the id is not here. If it gets one later, the file says
 * from which offsets on it counts, so that the records before them stay bad.
 */
public final class SchemaStore implements WriterSchemas {
    private static final int VERSION = 1;

    private final Storage storage;
    private final Path folder;
    private final Map<Integer, Stored> schemas = new ConcurrentHashMap<>();

    private record Stored(RegisteredSchema schema, List<Long> from) implements Known {
        @Override
        public boolean appliesAt(int partition, long offset) {
            return partition >= from.size() || offset >= from.get(partition);
        }
    }

    /** Reads what {@code folder} holds, if it exists. */
    public SchemaStore(Storage storage, Path folder) {
        this.storage = storage;
        this.folder = folder;
        storage.list(folder).stream()
                .filter(name -> name.matches("[0-9]+"))
                .flatMap(name -> storage.readFile(folder.resolve(name), VERSION).stream())
                .map(content -> read(new ByteReader().reset(content, 0, content.length)))
                .forEach(stored -> schemas.put(stored.schema.id(), stored));
    }

    @Override
    public @Nullable Known find(int id) {
        return schemas.get(id);
    }

    /** Durably adds a schema, which counts from an offset of each partition on. */
    public void add(RegisteredSchema schema, List<Long> from) {
        Bytes content = new Bytes().appendInt(schema.id()).appendInt(from.size());
        from.forEach(content::appendLong);
        write(schema.type(), content);
        write(schema.text(), content);
        for (RegisteredSchema.Import imported : schema.imports()) {
            write(imported.name(), content);
            write(imported.text(), content);
        }
        storage.createFolder(folder);
        storage.writeFile(folder.resolve(Integer.toString(schema.id())), VERSION, content.toArray());
        // Read back, so that it is the same before and after a restart even if its text is not valid Unicode.
        schemas.put(schema.id(), read(new ByteReader().reset(content)));
    }

    private static Stored read(ByteReader in) {
        int id = in.readInt();
        List<Long> from = new ArrayList<>();
        for (int partitions = in.readInt(); partitions > 0; partitions--) {
            from.add(in.readLong());
        }
        String type = readText(in);
        String text = readText(in);
        List<RegisteredSchema.Import> imports = new ArrayList<>();
        while (in.hasRemaining()) {
            imports.add(new RegisteredSchema.Import(readText(in), readText(in)));
        }
        return new Stored(new RegisteredSchema(id, type, text, imports), from);
    }

    private static void write(String text, Bytes out) {
        byte[] encoded = text.getBytes(UTF_8);
        out.appendInt(encoded.length).append(encoded);
    }

    private static String readText(ByteReader in) {
        int length = in.readInt();
        return new String(in.array(), in.skip(length), length, UTF_8);
    }
}
