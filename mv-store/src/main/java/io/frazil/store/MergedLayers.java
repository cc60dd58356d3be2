package io.frazil.store;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Walks several layers as one. */
final class MergedLayers implements Layer {
    /** A layer and its age: 0 for the newest. */
    private record Source(Layer layer, int age) {}

    private final List<Layer> layers;
    private final Combining combining;
    private final boolean keepsDeletions;
    private final PriorityQueue<Source> waiting;
    private final ByteReader reader = new ByteReader();
    private final Bytes sum = new Bytes();
    private @Nullable Source current;

    private MergedLayers(List<Layer> newestFirst, Combining combining, boolean descending, boolean keepsDeletions) {
        this.layers = newestFirst;
        this.combining = combining;
        this.keepsDeletions = keepsDeletions;
        waiting = new PriorityQueue<>((first, second) -> {
            int order = first.layer.key().compareContent(second.layer.key());
            return order == 0 ? first.age - second.age : descending ? -order : order;
        });
        for (int age = 0; age < layers.size(); age++) {
            advance(new Source(layers.get(age), age));
        }
    }

    /** The combined changes of {@code runs}, which are given newest first. */
    static Layer changes(List<SortedRun> runs, Combining combining) {
        return new MergedLayers(scanAll(runs, KeyRange.ALL), combining, false, true);
    }

    /** The entries that remain once {@code runs}, which are given newest first, are applied to {@code stored}. */
    static Layer contents(List<SortedRun> runs, @Nullable Layer stored, KeyRange range, Combining combining) {
        List<Layer> layers = scanAll(runs, range);
        if (stored != null) {
            if (runs.isEmpty()) {
                return stored;
            }
            layers.add(stored);
        }
        return new MergedLayers(layers, combining, range.descending, false);
    }

    /** The entries that remain once {@code changes} have replaced or deleted those of {@code older}. */
    static Layer over(Layer changes, Layer older, KeyRange range) {
        return new MergedLayers(List.of(changes, older), Combining.REPLACE, range.descending, false);
    }

    /** The counts of some ascending layers, added up. */
    static Layer sums(List<Layer> layers) {
        return new MergedLayers(layers, Combining.ADD, false, false);
    }

    private static List<Layer> scanAll(List<SortedRun> runs, KeyRange range) {
        List<Layer> layers = new ArrayList<>();
        runs.forEach(run -> layers.add(run.scan(range)));
        return layers;
    }

    @Override
    public boolean next() {
        while (true) {
            if (current != null) {
                advance(current);
            }
            Source newest = waiting.poll();
            current = newest;
            if (newest == null) {
                return false;
            }
            if (absorbOlder(newest.layer)) {
                return true;
            }
        }
    }

    /** Moves the older layers past the key of {@code newest}, and returns whether that key is to be shown. */
    private boolean absorbOlder(Layer newest) {
        long total = combining == Combining.ADD ? count(newest) : 0;
        while (!waiting.isEmpty() && waiting.element().layer.key().contentEquals(newest.key())) {
            Source older = waiting.remove();
            if (combining == Combining.ADD) {
                total += count(older.layer);
            }
            advance(older);
        }
        if (combining == Combining.ADD) {
            sum.clear().appendSignedVarint(total);
            return total != 0;
        }
        return keepsDeletions || !newest.isDeletion();
    }

    private long count(Layer layer) {
        return reader.reset(layer.value()).readSignedVarint();
    }

    private void advance(Source source) {
        if (source.layer.next()) {
            waiting.add(source);
        }
    }

    private Layer currentLayer() {
        if (current == null) {
            throw new IllegalStateException("not at an entry");
        }
        return current.layer;
    }

    @Override
    public Bytes key() {
        return currentLayer().key();
    }

    @Override
    public Bytes value() {
        return combining == Combining.ADD ? sum : currentLayer().value();
    }

    @Override
    public boolean isDeletion() {
        return currentLayer().isDeletion();
    }

    @Override
    public void close() {
        layers.forEach(Layer::close);
    }
}
