package io.frazil.sqllogictest.simulation;

import java.util.Comparator;

/** Every relation that is checked has these three columns, so that one statement can read them all. */
record Row(long k, long a, long b) implements Comparable<Row> {
    private static final Comparator<Row> ORDER =
            Comparator.comparingLong(Row::k).thenComparingLong(Row::a).thenComparingLong(Row::b);

    @Override
    public int compareTo(Row other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return k + "|" + a + "|" + b;
    }
}
