package io.frazil.kafka.sink;

import java.util.List;
import org.apache.kafka.common.record.internal.SimpleRecord;

/**
 * A topic that takes each round exactly once. It serves one thread, and fails with a {@link
 * io.frazil.core.error.SqlException}, after which it may be used again.
 */
interface Destination extends AutoCloseable {
    /** Checks that the topic can be written, and gives the size of the largest batch that it takes. */
    int probe();

    /** Gets ready for a new round, and says how many bytes it may have. */
    int prepare();

    /** Describes a new round, after {@link #prepare}. */
    Round plan(long first, int count);

    /** Returns once the round is durable in the topic. Whatever part of it is there already is not written again. */
    void send(Round round, List<SimpleRecord> messages);

    @Override
    void close();
}
