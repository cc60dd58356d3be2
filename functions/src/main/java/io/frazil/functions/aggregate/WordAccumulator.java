package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.functions.Accumulator;
import java.util.Arrays;

/** An accumulator whose state is a fixed number of adjacent words for each group, all 0 while the group is empty. */
abstract class WordAccumulator implements Accumulator {
    private final int width;

    /** The words of group {@code g} start at {@code g * width}. */
    long[] words = {};

    WordAccumulator(int width) {
        this.width = width;
    }

    @Override
    public void ensureCapacity(int groupCount) {
        int needed = Math.multiplyExact(groupCount, width);
        if (needed > words.length) {
            words = Arrays.copyOf(words, Math.max(needed, words.length + words.length / 2));
        }
    }

    @Override
    public void reset(int group) {
        Arrays.fill(words, group * width, (group + 1) * width, 0);
    }

    @Override
    public void save(int group, Bytes out) {
        for (int i = 0; i < width; i++) {
            out.appendSignedVarint(words[group * width + i]);
        }
    }

    @Override
    public void load(int group, ByteReader in) {
        for (int i = 0; i < width; i++) {
            words[group * width + i] = in.readSignedVarint();
        }
    }

    @Override
    public long sizeInBytes() {
        return (long) words.length * Long.BYTES;
    }
}
