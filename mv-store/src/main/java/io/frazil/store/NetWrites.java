package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Walks the keys that a transaction has written, each with its first and its last change. */
final class NetWrites implements Layer {
    private final boolean descending;
    private final PriorityQueue<Source> waiting;
    private final Bytes key = new Bytes();
    private final Bytes row = new Bytes();

    /** The current key's changes that the walk met first and last. */
    private final Bytes nearest = new Bytes();

    private final Bytes farthest = new Bytes();
    private boolean changedOnce;

    /** The source whose change is next. It stays out of the queue, so that parts that do not overlap cost little. */
    private @Nullable Source head;

    NetWrites(List<WritePart.Prefix> oldestFirst, KeyRange range) {
        descending = range.descending;
        waiting = new PriorityQueue<>(oldestFirst.size() + 1, this::compare);
        for (int age = 0; age < oldestFirst.size(); age++) {
            Source source = new Source(oldestFirst.get(age), age, range);
            if (source.advance()) {
                waiting.add(source);
            }
        }
        head = waiting.poll();
    }

    @Override
    public boolean next() {
        Source source = head;
        if (source == null) {
            return false;
        }
        key.set(source.key);
        nearest.set(source.change);
        changedOnce = true;
        for (source = advance(source); source != null && source.key.contentEquals(key); source = advance(source)) {
            farthest.set(source.change);
            changedOnce = false;
        }
        head = source;
        return true;
    }

    /** It removes the row that the transaction found, or adds one where it found none. */
    Bytes firstChange() {
        return descending && !changedOnce ? farthest : nearest;
    }

    Bytes lastChange() {
        return descending || changedOnce ? nearest : farthest;
    }

    @Override
    public Bytes key() {
        return key;
    }

    @Override
    public Bytes value() {
        return WritePart.rowOf(lastChange(), row);
    }

    @Override
    public boolean isDeletion() {
        return !WritePart.adds(lastChange());
    }

    @Override
    public void close() {}

    private @Nullable Source advance(Source source) {
        if (source.advance()) {
            if (waiting.isEmpty() || compare(source, waiting.element()) < 0) {
                return source;
            }
            waiting.add(source);
        }
        return waiting.poll();
    }

    private int compare(Source first, Source second) {
        int byKey = first.key.compareContent(second.key);
        int order = byKey == 0 ? first.age - second.age : byKey;
        return descending ? -order : order;
    }

    private final class Source {
        final Bytes key = new Bytes();
        final Bytes change = new Bytes();
        final int age;
        private final WritePart.Sorted changes;
        private final int count;
        private int from;
        private int to;

        Source(WritePart.Prefix prefix, int age, KeyRange range) {
            this.age = age;
            changes = prefix.part().sorted(prefix.count());
            count = prefix.count();
            from = range.from.length == 0 ? 0 : changes.firstAtLeast(range.from, range.from.length);
            to = range.to == null ? changes.size() : changes.firstAtLeast(range.to, range.to.length);
        }

        boolean advance() {
            while (from < to) {
                if (changes.read(descending ? --to : from++, key, change) < count) {
                    return true;
                }
            }
            return false;
        }
    }
}
