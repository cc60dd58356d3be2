package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/** A fixed number of adjacent words for each group, which are all 0 at first. */
final class GroupWords implements GroupStore {
    private final int width;
    private long[] words = {};

    GroupWords(int width) {
        this.width = width;
    }

    long get(int group, int index) {
        return words[group * width + index];
    }

    void set(int group, int index, long value) {
        words[group * width + index] = value;
    }

    void add(int group, int index, long value) {
        words[group * width + index] += value;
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
            out.appendSignedVarint(get(group, i));
        }
    }

    @Override
    public void load(int group, ByteReader in) {
        for (int i = 0; i < width; i++) {
            set(group, i, in.readSignedVarint());
        }
    }

    @Override
    public long sizeInBytes() {
        return (long) words.length * Long.BYTES;
    }
}
