package io.frazil.engine.pipeline;

import io.frazil.iceberg.SourceOffset;
import io.frazil.kafka.source.Offsets;
import java.util.List;

/**
 * A log that epochs read from. The journal keeps only the offsets that each epoch reads up to, so reading a range again
 * must have the same effect.
 */
interface Inlet {
    /** The number of partitions that have durable records waiting to be applied. */
    int partitionsBehind();

    /** When an epoch must read though there are no records, or {@link Long#MAX_VALUE}. */
    long dueTime();

    /** Where to read up to, taking about {@code bytes} from each partition that is behind. All that is in one epoch. */
    Offsets nextEnds(long bytes);

    /** Applies the records up to {@code ends}, after the epoch's transactions and before any node ends it. */
    void read(Offsets ends, Stamp stamp);

    /** How far it has been applied, for the sinks downstream. */
    List<SourceOffset> offsets();
}
