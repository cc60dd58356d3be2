package io.frazil.benchmarks.nexmark;

import com.google.common.hash.Hashing;
import java.util.StringJoiner;

/** A bag of rows, as their number and the sum of the hashes of their text, so that their order does not matter. */
public final class Rows {
    private long count;
    private long digest;

    /** Adds a row. A value counts by its {@code toString}. */
    public void add(Object... values) {
        change(text(values), 1);
    }

    /** Some values of a row, in a form that {@link #add} takes in their place. */
    public static String text(Object... values) {
        StringJoiner text = new StringJoiner("\t");
        for (Object value : values) {
            text.add(String.valueOf(value));
        }
        return text.toString();
    }

    /** Adds or removes copies of the row whose values, with tabs between them, are {@code text}. */
    void change(String text, long weight) {
        count += weight;
        digest += weight * Hashing.murmur3_128().hashUnencodedChars(text).asLong();
    }

    public long count() {
        return count;
    }

    public boolean isSameAs(Rows other) {
        return count == other.count && digest == other.digest;
    }
}
