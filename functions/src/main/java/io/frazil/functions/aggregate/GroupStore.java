package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;

/** Some state for each group. The methods mean what they do in {@link io.frazil.functions.Accumulator}. */
interface GroupStore {
    void ensureCapacity(int groupCount);

    void reset(int group);

    void save(int group, Bytes out);

    void load(int group, ByteReader in);

    long sizeInBytes();
}
