package io.frazil.core.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which entries of a stored key a {@link Scan} reads, and in which direction. Its expressions use no columns,
 * and have the key forms of their key columns. It is exact in a prefix of single constants. Otherwise it may read more than
 * it asks for, so a filter or a join above still applies the condition.
 *
 * @param index the identifier of an index, or of the relation itself for its own key
 * @param key the columns of the relation by which that is ordered
 * @param prefix what each of the leading key columns may be
 * @param lower bounds the key column after the prefix, like {@code upper}
 * @param otherwise for a {@linkplain #isJoined joined} seek, how to read if the other input is large; null for all rows
 */
public record Seek(
        long index,
        List<SortKey> key,
        List<Choice> prefix,
        @Nullable Bound lower,
        @Nullable Bound upper,
        Direction direction,
        @Nullable Seek otherwise) {
    /** The values that a column may have. */
    public sealed interface Choice {}

    /** One of a list. As in an equality, a null matches nothing. */
    public record OneOf(List<Expression> values) implements Choice {}

    /** An element of an array. */
    public record ElementOf(Expression array) implements Choice {}

    /** A value of this column of the other input of the nearest join above. */
    public record Joined(int column) implements Choice {}

    /**
     * An end of a range.
     *
     * @param amongTies the same end of the range, in the next key column, for the rows that have this very value
     */
    public record Bound(
            Expression value, boolean inclusive, @Nullable Bound amongTies) {
        /** Its value, and then those for later columns. */
        public List<Expression> values() {
            List<Expression> values = new ArrayList<>(List.of(value));
            if (amongTies != null) {
                values.addAll(amongTies.values());
            }
            return values;
        }
    }

    /** The order of the key in which the plan needs the rows. */
    public enum Direction {
        ANY,
        FORWARD,
        BACKWARD
    }

    public boolean isJoined() {
        return prefix.stream().anyMatch(Joined.class::isInstance);
    }

    /** Its expressions, and those of the seek that it falls back on. */
    List<Expression> expressions() {
        List<Expression> all = new ArrayList<>(otherwise == null ? List.of() : otherwise.expressions());
        for (Choice choice : prefix) {
            if (choice instanceof OneOf list) {
                all.addAll(list.values);
            } else if (choice instanceof ElementOf element) {
                all.add(element.array);
            }
        }
        if (lower != null) {
            all.addAll(lower.values());
        }
        if (upper != null) {
            all.addAll(upper.values());
        }
        return all;
    }
}
