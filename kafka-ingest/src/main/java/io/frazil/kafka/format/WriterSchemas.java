package io.frazil.kafka.format;

import org.jspecify.annotations.Nullable;

/** The schemas that a source's records name by id. Thread-safe, and never waits for the network. */
public interface WriterSchemas {
    WriterSchemas NONE = id -> null;

    /** The schema of an id, or null if the registry has never had one. */
    @Nullable
    Known find(int id);

    /** A schema, and the records for which it counts. */
    interface Known {
        RegisteredSchema schema();

        /** False for a record that was read before the registry had the schema, and so stays bad. */
        boolean appliesAt(int partition, long offset);
    }
}
