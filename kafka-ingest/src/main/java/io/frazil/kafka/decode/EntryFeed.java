package io.frazil.kafka.decode;

import io.frazil.kafka.format.WriterSchemas;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceReader;
import org.apache.arrow.memory.BufferAllocator;

/** A feed whose records can also be read as they are stored. */
public interface EntryFeed extends Feed {
    /** A reader of the feed's entries. Any number may be open at once. */
    EntrySource newEntries();

    /** The schemas that its records name. */
    default WriterSchemas schemas() {
        return WriterSchemas.NONE;
    }

    @Override
    default SourceReader newReader(SourceDefinition source, int[] columns, BufferAllocator allocator) {
        return new DecodingReader(source, columns, newEntries(), schemas(), allocator);
    }
}
