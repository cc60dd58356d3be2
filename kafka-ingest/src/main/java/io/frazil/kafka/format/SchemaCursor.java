package io.frazil.kafka.format;

import org.jspecify.annotations.Nullable;

/** A source's schemas as they count for one record after another. It serves one thread. */
public final class SchemaCursor {
    private final WriterSchemas schemas;
    private WriterSchemas.@Nullable Known last;
    private int partition;
    private long offset;

    public SchemaCursor(WriterSchemas schemas) {
        this.schemas = schemas;
    }

    /** For formats that have no schemas. */
    public static SchemaCursor none() {
        return new SchemaCursor(WriterSchemas.NONE);
    }

    /** Turns to a record. At the greatest offset, every schema that is known by now counts. */
    public void moveTo(int newPartition, long newOffset) {
        partition = newPartition;
        offset = newOffset;
    }

    /** The schema of an id, or null if the registry had none when the record was first read. */
    public @Nullable RegisteredSchema find(int id) {
        if (last == null || last.schema().id() != id) {
            last = schemas.find(id);
        }
        return last != null && last.appliesAt(partition, offset) ? last.schema() : null;
    }
}
