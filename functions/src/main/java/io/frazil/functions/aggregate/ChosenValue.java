package io.frazil.functions.aggregate;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.ValueComparator;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import io.frazil.functions.Retraction;

/** Aggregates whose result is one of their values: the least, the greatest, the first or the last. */
public final class ChosenValue extends CompositeStore implements Accumulator {
    private static final int STATUS = 0;
    private static final int WORD = 1;

    private static final long EMPTY = 0;
    private static final long HAS_NULL = 1;
    private static final long HAS_VALUE = 2;

    private final GroupWords words = keep(new GroupWords(2));
    private final GroupObjects<Buffer> buffers = keep(new GroupObjects<>(Buffer::new));
    private final Retraction choice;
    private final boolean word;
    private final ValueComparator order;
    private final Bytes candidate = new Bytes();

    private ChosenValue(CallSite site, Retraction choice) {
        this.choice = choice;
        word = site.resultType().isWord();
        order = ValueComparator.of(site.resultType());
    }

    @Aggregation(
            value = {
                "min(int2) -> int2", "min(int4) -> int4", "min(int8) -> int8", "min(float4) -> float4",
                        "min(float8) -> float8",
                "min(numeric) -> numeric", "min(text) -> text", "min(date) -> date", "min(time) -> time",
                        "min(timestamp) -> timestamp",
                "min(timestamptz) -> timestamptz", "min(interval) -> interval", "min(anyarray) -> anyarray",
                        "min(bpchar) -> bpchar", "min(oid) -> oid"
            },
            retraction = Retraction.LEAST,
            merges = true,
            doc = "The least value.")
    public static Accumulator min(CallSite site) {
        return new ChosenValue(site, Retraction.LEAST);
    }

    @Aggregation(
            value = {
                "max(int2) -> int2", "max(int4) -> int4", "max(int8) -> int8", "max(float4) -> float4",
                        "max(float8) -> float8",
                "max(numeric) -> numeric", "max(text) -> text", "max(date) -> date", "max(time) -> time",
                        "max(timestamp) -> timestamp",
                "max(timestamptz) -> timestamptz", "max(interval) -> interval", "max(anyarray) -> anyarray",
                        "max(bpchar) -> bpchar", "max(oid) -> oid"
            },
            retraction = Retraction.GREATEST,
            merges = true,
            doc = "The greatest value.")
    public static Accumulator max(CallSite site) {
        return new ChosenValue(site, Retraction.GREATEST);
    }

    /** The least, so that the result does not depend on the order in which rows came. */
    @Aggregation(
            value = "any_value(anyelement) -> anyelement",
            retraction = Retraction.LEAST,
            merges = true,
            doc = "One of the values that are not null.")
    public static Accumulator any(CallSite site) {
        return min(site);
    }

    @Aggregation(
            value = "first_value(anyelement) -> anyelement",
            retraction = Retraction.FIRST,
            doc = "The value in the first row of the call's ORDER BY, or of the window frame.")
    public static Accumulator first(CallSite site) {
        return new ChosenValue(site, Retraction.FIRST);
    }

    @Aggregation(
            value = "last_value(anyelement) -> anyelement",
            retraction = Retraction.LAST,
            doc = "The value in the last row of the call's ORDER BY, or of the window frame.")
    public static Accumulator last(CallSite site) {
        return new ChosenValue(site, Retraction.LAST);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        Column column = arguments[0];
        if (!replaces(column, row, group)) {
            return;
        }
        words.set(group, STATUS, column.isNull(row) ? HAS_NULL : HAS_VALUE);
        if (word) {
            words.set(group, WORD, column.getLong(row));
        } else {
            column.getBytes(row, buffers.edit(group).bytes());
        }
    }

    @Override
    public void merge(int group, ByteReader in) {
        long status = in.readSignedVarint();
        long value = in.readSignedVarint();
        Buffer buffer = buffers.read(in);
        if (status == HAS_VALUE
                && (words.get(group, STATUS) == EMPTY
                        || prefers(
                                buffer == null
                                        ? compareWithChosen(value, group)
                                        : compareWithChosen(buffer.bytes(), group)))) {
            words.set(group, STATUS, HAS_VALUE);
            words.set(group, WORD, value);
            if (buffer != null) {
                buffers.edit(group).bytes().set(buffer.bytes());
            }
        }
    }

    @Override
    public void result(int group, Cell out) {
        if (words.get(group, STATUS) != HAS_VALUE) {
            out.setNull();
        } else if (word) {
            out.setLong(words.get(group, WORD));
        } else {
            out.startBytes().append(buffers.edit(group).bytes());
        }
    }

    private boolean replaces(Column column, int row, int group) {
        boolean empty = words.get(group, STATUS) == EMPTY;
        if (choice == Retraction.FIRST || choice == Retraction.LAST) {
            return empty || choice == Retraction.LAST;
        }
        if (column.isNull(row) || empty) {
            return !column.isNull(row);
        }
        return prefers(
                word
                        ? compareWithChosen(column.getLong(row), group)
                        : compareWithChosen(column.getBytes(row, candidate), group));
    }

    private boolean prefers(int comparison) {
        return choice == Retraction.LEAST ? comparison < 0 : comparison > 0;
    }

    /** Values that are equal but not identical, such as 1.0 and 1.00, go by their bits, so that arrival order is no matter. */
    private int compareWithChosen(long value, int group) {
        long chosen = words.get(group, WORD);
        int comparison = order.compareWords(value, chosen);
        return comparison != 0 ? comparison : Long.compare(value, chosen);
    }

    private int compareWithChosen(Bytes value, int group) {
        Bytes chosen = buffers.edit(group).bytes();
        int comparison = order.compareBytes(value, chosen);
        return comparison != 0 ? comparison : value.compareContent(chosen);
    }
}
