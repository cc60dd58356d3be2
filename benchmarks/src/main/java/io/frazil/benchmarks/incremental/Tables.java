package io.frazil.benchmarks.incremental;

import io.frazil.core.batch.Batch;
import io.frazil.core.plan.Scan;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/**
 * The data of one run. Every relation has an {@code id}, a key {@code k}, a random value {@code v} and a time {@code t}.
 *
 * <p>{@code facts} is a table with ten rows for each key, or with one key; {@code events} is a source with the same rows;
 * {@code dimensions} has one row for each key. Values are equally dense at every size, so a change meets as many rows.
 */
final class Tables {
    /** The first fact is this old at the start, and each of the others a second younger than the one before. */
    static final int DAYS = 30;

    private static final int ROWS_PER_KEY = 10;
    private static final int VALUES_PER_ROW = 10;
    private static final int DIMENSION_VALUES = 200;
    private static final Layout LAYOUT = Layout.of(
            List.of(
                    new Field("id", SqlType.INT8),
                    new Field("k", SqlType.INT8),
                    new Field("v", SqlType.INT8),
                    new Field("t", SqlType.TIMESTAMPTZ)),
            List.of(0));

    static final Relation FACTS = new Relation(1, "public", "facts", Relation.Kind.TABLE, LAYOUT, false, null);
    static final Relation EVENTS = new Relation(2, "public", "events", Relation.Kind.SOURCE, LAYOUT, true, null);
    static final Relation DIMENSIONS =
            new Relation(3, "public", "dimensions", Relation.Kind.TABLE, LAYOUT, false, null);

    /** The rows of a relation, by id. */
    final class Rows {
        private final long valueBound;
        private long[] values;
        private int size;

        private Rows(int size, long valueBound) {
            this.size = size;
            this.valueBound = valueBound;
            values = random.longs(size, 0, valueBound).toArray();
        }

        int size() {
            return size;
        }

        int pick() {
            return random.nextInt(size);
        }

        void update(int id) {
            values[id] = random.nextLong(valueBound);
        }

        /** Adds a row, and returns its id. */
        int append() {
            if (size == values.length) {
                values = Arrays.copyOf(values, 2 * size);
            }
            update(size);
            return size++;
        }

        /** Adds the scanned columns of a row to a batch. */
        void write(int id, Scan scan, Batch batch, long weight) {
            long[] row = {id, id % keys, values[id], TimeUnit.SECONDS.toMicros(id)};
            for (int i = 0; i < batch.width(); i++) {
                batch.column(i).appendLong(row[scan.columns().get(i)]);
            }
            batch.endRow(weight);
        }
    }

    private final SplittableRandom random = new SplittableRandom(1);
    private final int keys;
    private final Rows facts;
    private final Rows dimensions;
    private long now = TimeUnit.DAYS.toMicros(DAYS);

    Tables(int rows, boolean oneKey) {
        keys = oneKey ? 1 : rows / ROWS_PER_KEY;
        facts = new Rows(rows, (long) VALUES_PER_ROW * rows);
        dimensions = new Rows(keys, DIMENSION_VALUES);
    }

    Rows rows(long relation) {
        return relation == DIMENSIONS.id() ? dimensions : facts;
    }

    long now() {
        return now;
    }

    void passSeconds(int seconds) {
        now += TimeUnit.SECONDS.toMicros(seconds);
    }
}
