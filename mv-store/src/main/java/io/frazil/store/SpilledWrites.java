package io.frazil.store;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes in a file, sorted, in blocks. Memory holds the last key of each block and, once a key within their range has
 * been looked for, a Bloom filter of two bytes a change.
 */
final class SpilledWrites implements WritePart {
    private static final int BLOCK_BYTES = 16 << 10;
    private static final int BLOCK_OVERHEAD_BYTES = 96;
    private static final int CHANGES_PER_FILTER_WORD = 4;

    private record Block(long position, int length, int firstRank, int endRank, Bytes lastKey) {}

    private final SpillFile file;
    private final List<Block> blocks = new ArrayList<>();
    private final Bytes firstKey = new Bytes();
    private final int size;
    private long memoryBytes;
    private @Nullable Finder finder;

    /** Writes out some changes, of which there is at least one. */
    SpilledWrites(Sorted changes, SpillFile file) {
        this.file = file;
        size = changes.size();
        Bytes block = new Bytes(2 * BLOCK_BYTES);
        Bytes key = new Bytes();
        Bytes change = new Bytes();
        changes.read(0, firstKey, change);
        for (int rank = 0, firstRank = 0; rank < size; rank++) {
            int number = changes.read(rank, key, change);
            block.appendVarint(key.length()).appendVarint(change.length());
            block.appendInt(number).append(key).append(change);
            if (block.length() >= BLOCK_BYTES || rank + 1 == size) {
                blocks.add(new Block(file.size(), block.length(), firstRank, rank + 1, Bytes.copyOf(key.toArray())));
                memoryBytes += BLOCK_OVERHEAD_BYTES + key.length();
                file.append(block);
                block.clear();
                firstRank = rank + 1;
            }
        }
    }

    @Override
    public long memoryBytes() {
        return memoryBytes;
    }

    @Override
    public int newest(Bytes key, int count, Bytes change) {
        if (key.compareContent(blocks.get(blocks.size() - 1).lastKey) > 0 || key.compareContent(firstKey) < 0) {
            return NONE;
        }
        if (finder == null) {
            finder = new Finder();
        }
        return finder.newest(key, count, change);
    }

    @Override
    public Sorted sorted(int count) {
        return new Reader();
    }

    private final class Finder {
        private final long[] filter = new long[size / CHANGES_PER_FILTER_WORD + 1];
        private final Reader reader = new Reader();
        private final Bytes foundKey = new Bytes();
        private final Bytes foundChange = new Bytes();

        Finder() {
            for (int rank = 0; rank < size; rank++) {
                reader.read(rank, foundKey, foundChange);
                long hash = WriteIndex.hash(foundKey.array(), 0, foundKey.length());
                filter[word(hash)] |= bits(hash);
            }
            memoryBytes += (long) Long.BYTES * filter.length + 2 * BLOCK_BYTES;
        }

        int newest(Bytes key, int count, Bytes change) {
            long hash = WriteIndex.hash(key.array(), 0, key.length());
            int newest = NONE;
            if ((~filter[word(hash)] & bits(hash)) == 0) {
                for (int rank = reader.firstAtLeast(key.array(), key.length()); rank < size; rank++) {
                    int number = reader.read(rank, foundKey, foundChange);
                    if (number >= count || !foundKey.contentEquals(key)) {
                        break;
                    }
                    newest = number;
                    change.set(foundChange);
                }
            }
            return newest;
        }

        private int word(long hash) {
            return (int) (((hash >>> 32) * filter.length) >>> 32);
        }

        /** A shift uses only the low six bits of its distance. */
        private static long bits(long hash) {
            return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18) | 1L << (hash >>> 24);
        }
    }

    private final class Reader implements Sorted {
        private final Bytes content = new Bytes();
        private final ByteReader in = new ByteReader();
        private int[] offsets = {};
        private int firstRank;
        private int endRank;

        @Override
        public int size() {
            return size;
        }

        @Override
        public int firstAtLeast(byte[] key, int length) {
            Bytes wanted = new Bytes(length).append(key, 0, length);
            int index = Bisection.first(
                    0, blocks.size(), block -> blocks.get(block).lastKey.compareContent(wanted) >= 0);
            if (index == blocks.size()) {
                return size;
            }
            Bytes found = new Bytes();
            Bytes change = new Bytes();
            return Bisection.first(blocks.get(index).firstRank, blocks.get(index).endRank, rank -> {
                read(rank, found, change);
                return found.compareContent(wanted) >= 0;
            });
        }

        @Override
        public int read(int rank, Bytes key, Bytes change) {
            if (rank < firstRank || rank >= endRank) {
                load(blocks.get(Bisection.first(0, blocks.size(), block -> blocks.get(block).endRank > rank)));
            }
            in.reset(content).skip(offsets[rank - firstRank]);
            int keyLength = (int) in.readVarint();
            int changeLength = (int) in.readVarint();
            int number = in.readInt();
            key.set(in.array(), in.skip(keyLength), keyLength);
            change.set(in.array(), in.skip(changeLength), changeLength);
            return number;
        }

        private void load(Block block) {
            file.read(block.position, block.length, content);
            firstRank = block.firstRank;
            endRank = block.endRank;
            if (offsets.length < endRank - firstRank) {
                offsets = Arrays.copyOf(offsets, 2 * (endRank - firstRank));
            }
            in.reset(content);
            for (int i = 0; in.hasRemaining(); i++) {
                offsets[i] = in.position();
                in.skip((int) (in.readVarint() + in.readVarint()) + Integer.BYTES);
            }
        }
    }
}
