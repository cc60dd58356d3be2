package io.frazil.executor.query;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.KeyForm;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.History;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Seek;
import io.frazil.core.plan.SortKey;
import io.frazil.core.state.KeySelection;
import io.frazil.core.state.KeySelection.Span;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The compiled seek of a scan, which works out the stored keys to read in each run. Thread-safe. */
final class KeySelector {
    /** Lists on several columns multiply. Past this many combinations, the later lists are left to the filter. */
    private static final int MOST_COMBINATIONS = 10_000;

    // The key of a null is one byte, 0 or 255, and every other key begins with a byte between those.
    private static final byte[] FIRST_VALUE = {1};
    private static final byte[] PAST_VALUES = {(byte) 0xff};

    private final Scan scan;
    private final IdentityHashMap<Expression, Compiled<Scalar>> compiled = new IdentityHashMap<>();

    KeySelector(Scan scan, ExpressionCompiler compiler) {
        this.scan = scan;
        scan.expressions().forEach(value -> compiled.put(value, compiler.scalar(value)));
    }

    /** Opens the scan. Takes, for a joined seek, the values of each column of the other input. */
    BatchCursor open(QueryResources resources, Environment environment, IntFunction<List<Datum>> joined) {
        return resources.scans().open(withLiteralVersion(environment), select(environment, joined));
    }

    private Scan withLiteralVersion(Environment environment) {
        History history = scan.history();
        if (history == null || history.version() == null) {
            return scan;
        }
        Datum version = Datum.of(history.version().type(), evaluate(history.version(), environment));
        return scan.withHistory(new History(history.subject(), new Expression.Literal(version)));
    }

    private KeySelection select(Environment environment, IntFunction<List<Datum>> joined) {
        Seek seek = scan.seek();
        if (seek == null) {
            return KeySelection.ALL;
        }
        boolean descending = seek.direction() == Seek.Direction.BACKWARD;
        try {
            return select(seek, descending, environment, joined);
        } catch (SqlException failedValue) {
            // The filter has the same expression, and raises the error if a row ever reaches it.
            return new KeySelection(KeySelection.ALL.spans(), descending, false);
        }
    }

    private KeySelection select(
            Seek seek, boolean descending, Environment environment, IntFunction<List<Datum>> joined) {
        List<byte[]> prefixes = List.of(new byte[0]);
        int length = 0;
        for (; length < seek.prefix().size(); length++) {
            SortedSet<byte[]> keys = keys(seek.prefix().get(length), seek.key().get(length), environment, joined);
            if (prefixes.size() > 1 && (long) prefixes.size() * keys.size() > MOST_COMBINATIONS) {
                break;
            }
            List<byte[]> longer = new ArrayList<>(prefixes.size() * keys.size());
            for (byte[] prefix : prefixes) {
                keys.forEach(key -> longer.add(concat(prefix, key)));
            }
            prefixes = longer;
        }
        List<Span> spans = new ArrayList<>(prefixes.size());
        if (length == seek.prefix().size() && (seek.lower() != null || seek.upper() != null)) {
            addRanges(seek, prefixes, environment, spans);
        } else {
            prefixes.forEach(prefix -> spans.add(Span.startingWith(prefix)));
        }
        return new KeySelection(
                spans,
                descending,
                seek.index() == scan.relation() && length == seek.key().size());
    }

    private SortedSet<byte[]> keys(
            Seek.Choice choice, SortKey column, Environment environment, IntFunction<List<Datum>> joined) {
        SortedSet<byte[]> keys = new TreeSet<>(Arrays::compareUnsigned);
        if (choice instanceof Seek.OneOf list) {
            for (Expression value : list.values()) {
                Cell cell = evaluate(value, environment);
                if (!cell.isNull()) {
                    keys.add(key(cell, value.type(), column));
                }
            }
        } else if (choice instanceof Seek.ElementOf element) {
            Cell array = evaluate(element.array(), environment);
            SqlType type = element.array().type().element();
            ArrayReader elements = new ArrayReader(type).reset(array.isNull() ? new Bytes() : array.bytes());
            for (Cell value = new Cell(); elements.hasNext(); ) {
                keys.add(key(elements.next(value), type, column));
            }
        } else {
            for (Datum value : joined.apply(((Seek.Joined) choice).column())) {
                keys.add(key(value.toCell(), value.type(), column));
            }
        }
        return keys;
    }

    private void addRanges(Seek seek, List<byte[]> prefixes, Environment environment, List<Span> spans) {
        List<SortKey> columns =
                seek.key().subList(seek.prefix().size(), seek.key().size());
        SortKey column = columns.get(0);
        Seek.Bound first = column.descending() ? seek.upper() : seek.lower();
        Seek.Bound last = column.descending() ? seek.lower() : seek.upper();
        byte[] from = first == null ? FIRST_VALUE : edge(first, true, columns, environment);
        byte[] to = last == null ? PAST_VALUES : edge(last, false, columns, environment);
        if (from != null && to != null && Arrays.compareUnsigned(from, to) < 0) {
            prefixes.forEach(prefix -> spans.add(new Span(concat(prefix, from), concat(prefix, to))));
        }
    }

    /** The least key within a range, for the bound that {@code starts} it, or else beyond it. A null bounds no row. */
    private byte @Nullable [] edge(Seek.Bound bound, boolean starts, List<SortKey> columns, Environment environment) {
        Cell cell = evaluate(bound.value(), environment);
        if (cell.isNull()) {
            return null;
        }
        byte[] key = key(cell, bound.value().type(), columns.get(0));
        byte[] rest = bound.amongTies() == null
                ? null
                : edge(bound.amongTies(), starts, columns.subList(1, columns.size()), environment);
        if (rest != null) {
            return concat(key, rest);
        }
        return starts == bound.inclusive() ? key : Span.startingWith(key).to();
    }

    private Cell evaluate(Expression value, Environment environment) {
        return requireNonNull(compiled.get(value)).open(environment).evaluate();
    }

    private static byte[] key(Cell value, SqlType type, SortKey column) {
        Bytes key = new Bytes();
        KeyForm.of(type, column.descending(), column.nullsFirst()).write(value, key);
        return key.toArray();
    }

    private static byte[] concat(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
