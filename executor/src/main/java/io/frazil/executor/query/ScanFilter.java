package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.ColumnWords;
import io.frazil.core.batch.Workspace;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Decimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies those conjuncts of a scan's filter that compare a column with a constant, a column at a time and without
 * branches. If they are all of the filter, its compiled code is not run. Serves one thread.
 */
final class ScanFilter implements BatchConsumer {
    /** What a test gives for a batch that it cannot judge. */
    private static final int DECLINED = -1;

    private final List<Test> tests = new ArrayList<>();
    private final Workspace workspace;
    private final BatchConsumer filter;
    private final BatchConsumer pastFilter;
    private final int[] usedPastFilter;
    private boolean hasOtherConjuncts;
    private int[] selected = {};
    private long[] words = {};
    private @Nullable Batch gathered;

    /** Keeps those of the first {@code count} selected rows that pass, and returns how many do. */
    @FunctionalInterface
    private interface Test {
        int narrow(Batch rows, int count);
    }

    /**
     * Rows go to {@code filter}, which applies all of the condition, or past it if they are known to meet it.
     *
     * @param usedPastFilter the columns that are read there
     */
    ScanFilter(
            Expression condition,
            Workspace workspace,
            BatchConsumer filter,
            BatchConsumer pastFilter,
            int[] usedPastFilter) {
        this.usedPastFilter = usedPastFilter;
        this.workspace = workspace;
        this.filter = filter;
        this.pastFilter = pastFilter;
        add(condition);
    }

    @Override
    public void accept(Batch rows) {
        int count = rows.size();
        if (selected.length < count) {
            selected = new int[count];
            words = new long[count];
        }
        for (int row = 0; row < count; row++) {
            selected[row] = row;
        }
        boolean exact = !hasOtherConjuncts;
        for (int i = 0; i < tests.size() && count > 0; i++) {
            int passed = tests.get(i).narrow(rows, count);
            exact &= passed != DECLINED;
            count = passed == DECLINED ? count : passed;
        }
        if (count == 0) {
            return;
        }
        if (exact) {
            pastFilter.accept(count == rows.size() ? rows : gather(rows, count, true));
        } else {
            filter.accept(2 * count > rows.size() ? rows : gather(rows, count, false));
        }
    }

    private Batch gather(Batch rows, int count, boolean onlyUsed) {
        if (gathered == null) {
            gathered = workspace.newBatch(rows.types());
        }
        gathered.clear();
        if (onlyUsed) {
            gathered.select(usedPastFilter).appendRows(rows.select(usedPastFilter), selected, count);
        } else {
            gathered.appendRows(rows, selected, count);
        }
        return gathered;
    }

    private void add(Expression conjunct) {
        if (conjunct instanceof Expression.And) {
            conjunct.operands().forEach(this::add);
            return;
        }
        Test test = null;
        if (conjunct instanceof Expression.Compare compare) {
            if (compare.left() instanceof Expression.Input input
                    && compare.right() instanceof Expression.Literal value) {
                test = test(input, compare.comparison(), value.value());
            } else if (compare.right() instanceof Expression.Input input
                    && compare.left() instanceof Expression.Literal value) {
                test = test(input, compare.comparison().mirrored(), value.value());
            }
        }
        if (test == null) {
            hasOtherConjuncts = true;
        } else {
            tests.add(test);
        }
    }

    private @Nullable Test test(Expression.Input input, Comparison comparison, Datum constant) {
        SqlType type = input.type();
        Cell value = constant.toCell();
        if (value.isNull() || constant.type().kind().keyFamily() != type.kind().keyFamily()) {
            return null;
        }
        int index = input.index();
        return switch (constant.type().kind()) {
            case BOOLEAN, INT2, INT4, INT8, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                (rows, count) -> {
                    ColumnWords.words(rows.column(index), words);
                    return withoutNulls(rows.column(index), narrowWords(comparison, value.getLong(), count));
                };
            case NUMERIC -> decimals(index, type, comparison, new Decimal().read(value.bytes()));
            case TEXT, VARCHAR, BYTEA ->
                comparison.holds(-1) == comparison.holds(1) && value.bytes().length() <= ColumnWords.LONGEST_PAIR
                        ? bytes(
                                index,
                                comparison.holds(0),
                                ColumnWords.pairOf(
                                        value.bytes().array(), 0, value.bytes().length()))
                        : null;
            default -> null;
        };
    }

    private @Nullable Test decimals(int index, SqlType type, Comparison comparison, Decimal constant) {
        if (!type.hasPrecision() || type.scale() < 0 || !constant.isCompact()) {
            return null;
        }
        Decimal scaled = new Decimal().set(constant).round(type.scale());
        if (!scaled.isCompact() || scaled.compare(constant) != 0) {
            return null;
        }
        return (rows, count) -> ColumnWords.unscaled(rows.column(index), type.scale(), words)
                ? withoutNulls(rows.column(index), narrowWords(comparison, scaled.unscaled(), count))
                : DECLINED;
    }

    private Test bytes(int index, boolean equal, long[] pair) {
        return (rows, count) -> {
            ColumnWords.differences(rows.column(index), pair, words);
            return withoutNulls(
                    rows.column(index), narrowWords(equal ? Comparison.EQUAL : Comparison.NOT_EQUAL, 0, count));
        };
    }

    /** Compares the words. Each comparison asks whether a word is in a range, or whether it is not. */
    private int narrowWords(Comparison comparison, long constant, int count) {
        boolean upward = comparison == Comparison.GREATER_OR_EQUAL || comparison == Comparison.LESS;
        boolean downward = comparison == Comparison.LESS_OR_EQUAL || comparison == Comparison.GREATER;
        // Shifted so that the range begins at the least long, and one signed comparison decides.
        long shift = Long.MIN_VALUE - (downward ? Long.MIN_VALUE : constant);
        long last = (upward ? Long.MAX_VALUE : constant) + shift;
        int outside = comparison.holds(0) ? 0 : 1;
        int[] rows = selected;
        long[] values = words;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += (values[row] + shift <= last ? 1 : 0) ^ outside;
        }
        return kept;
    }

    private int withoutNulls(Column column, int count) {
        if (!column.mayHaveNulls()) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            selected[kept] = selected[i];
            kept += column.isNull(selected[i]) ? 0 : 1;
        }
        return kept;
    }
}
