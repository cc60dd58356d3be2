package io.frazil.functions.aggregate;

import static io.frazil.functions.Retraction.RECOMPUTED;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Interval;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Percentiles of values that come in order. A group keeps its fractions, then each value after its weight, in row form. */
public final class Percentile extends CompositeStore implements Accumulator {
    private static final int FEW_FRACTIONS = 8;
    private static final int VALUES_FOR_A_BOOKMARK = 256;

    private final GroupWords counts = keep(new GroupWords(1));
    private final GroupObjects<Buffer> rows = keep(new GroupObjects<>(Buffer::new));
    private final boolean continuous;
    private final boolean oneFraction;
    private final boolean word;
    private final ByteReader in = new ByteReader();
    private final ArrayReader fractions = new ArrayReader(SqlType.FLOAT8);
    private final Cell direct = new Cell();
    private final Cell element = new Cell();
    private final Cell upper = new Cell();

    /** The offsets of some values by their positions, so that many fractions do not each read a group from its start. */
    private final NavigableMap<Long, Integer> bookmarks = new TreeMap<>();

    private Percentile(CallSite site, boolean continuous) {
        this.continuous = continuous;
        oneFraction = site.argumentType(0).isWord();
        word = site.argumentType(1).isWord();
    }

    @Aggregation(
            value = {
                "percentile_cont(float8, float8) -> float8",
                "percentile_cont(float8, interval) -> interval",
                "percentile_cont(float8[], float8) -> float8[]",
                "percentile_cont(float8[], interval) -> interval[]"
            },
            retraction = RECOMPUTED,
            withinGroup = true,
            doc = "The value at a fraction of the way through the order, interpolated between its neighbours.")
    public static Accumulator continuous(CallSite site) {
        return new Percentile(site, true);
    }

    @Aggregation(
            value = {
                "percentile_disc(float8, anyelement) -> anyelement",
                "percentile_disc(float8[], anyelement) -> anyarray"
            },
            retraction = RECOMPUTED,
            withinGroup = true,
            doc = "The first value that is at least a fraction of the way through the order.")
    public static Accumulator discrete(CallSite site) {
        return new Percentile(site, false);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        Bytes kept = rows.edit(group).bytes();
        if (kept.isEmpty()) {
            RowForm.write(arguments[0], row, kept);
        }
        if (!arguments[1].isNull(row)) {
            counts.add(group, 0, weight);
            RowForm.write(arguments[1], row, kept.appendVarint(weight));
        }
    }

    @Override
    public void result(int group, Cell out) {
        out.setNull();
        Buffer kept = rows.find(group);
        if (kept == null) {
            return;
        }
        RowForm.read(in.reset(kept.bytes()), oneFraction, direct);
        long count = counts.get(group, 0);
        bookmarks.clear();
        if (oneFraction) {
            percentile(kept.bytes(), count, direct, out);
        } else if (!direct.isNull() && count > 0) {
            if (direct.bytes().length() > FEW_FRACTIONS * Double.BYTES) {
                placeBookmarks(kept.bytes());
            }
            Bytes array = out.startBytes();
            for (fractions.reset(direct.bytes()); fractions.hasNext(); ) {
                percentile(kept.bytes(), count, fractions.next(element), element);
                RowForm.write(element, word, array);
            }
        }
    }

    private void percentile(Bytes kept, long count, Cell wanted, Cell out) {
        if (wanted.isNull()) {
            out.setNull();
            return;
        }
        double fraction = requireFraction(wanted);
        if (count == 0) {
            out.setNull();
        } else if (continuous) {
            double position = fraction * (double) (count - 1);
            read(kept, (long) position, out);
            if (position != Math.floor(position)) {
                read(kept, (long) position + 1, upper);
                interpolate(out, position - Math.floor(position));
            }
        } else {
            read(kept, Math.max(0, (long) Math.ceil(fraction * (double) count) - 1), out);
        }
    }

    private void placeBookmarks(Bytes kept) {
        RowForm.skip(in.reset(kept));
        for (long values = 0, passed = 0; in.hasRemaining(); values++) {
            if (values % VALUES_FOR_A_BOOKMARK == 0) {
                bookmarks.put(passed, in.position());
            }
            passed += in.readVarint();
            RowForm.skip(in);
        }
    }

    /** Reads the value at a position, counted from 0. */
    private void read(Bytes kept, long position, Cell out) {
        RowForm.skip(in.reset(kept));
        Map.Entry<Long, Integer> bookmark = bookmarks.isEmpty() ? null : bookmarks.floorEntry(position);
        long before = 0;
        if (bookmark != null) {
            before = bookmark.getKey();
            in.skip(bookmark.getValue() - in.position());
        }
        for (long passed = before + in.readVarint(); passed <= position; passed += in.readVarint()) {
            RowForm.skip(in);
        }
        RowForm.read(in, word, out);
    }

    /** Moves {@code lower} a share of the way to {@link #upper}. */
    private void interpolate(Cell lower, double share) {
        if (word) {
            lower.setDouble(lower.getDouble() + share * (upper.getDouble() - lower.getDouble()));
        } else {
            Interval start = new Interval().read(lower.bytes());
            new Interval()
                    .read(upper.bytes())
                    .subtract(start)
                    .multiply(share)
                    .add(start)
                    .write(lower.startBytes());
        }
    }

    private static double requireFraction(Cell wanted) {
        double fraction = wanted.getDouble();
        if (!(fraction >= 0 && fraction <= 1)) {
            String shown = TextForm.show(Datum.of(SqlType.FLOAT8, wanted), ZoneOffset.UTC);
            throw new SqlException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "percentile value " + shown + " is not between 0 and 1");
        }
        return fraction;
    }
}
