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
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Percentiles of values that come in order. A group keeps its fractions, then each value after its weight, in row form.
 *
 * <p>The values of a large group are only counted at first. A second pass then keeps those that its fractions fall on,
 * each with the weight of all that were left out before it.
 */
public final class Percentile extends CompositeStore implements Accumulator {
    private static final int FEW_FRACTIONS = 8;
    private static final int VALUES_FOR_A_BOOKMARK = 256;

    private static final int MOST_KEPT_BYTES = 1 << 20;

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
    /** Set during a second pass, which one group makes at a time. */
    private @Nullable Picker picker;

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
        if (arguments[1].isNull(row)) {
            return;
        }
        long keptWeight;
        if (picker == null || counts.get(group, 0) == 0) {
            picker = null;
            counts.add(group, 0, weight);
            keptWeight = kept.length() > MOST_KEPT_BYTES ? 0 : weight;
        } else {
            keptWeight = picker.pass(weight);
        }
        if (keptWeight > 0) {
            RowForm.write(arguments[1], row, kept.appendVarint(keptWeight));
        }
    }

    @Override
    public boolean startsAnotherPass(int group) {
        Buffer kept = rows.find(group);
        long count = counts.get(group, 0);
        if (picker != null || kept == null || count == 0 || kept.bytes().length() <= MOST_KEPT_BYTES) {
            picker = null;
            return false;
        }
        picker = new Picker(positions(kept.bytes(), count));
        rows.edit(group).bytes().clear();
        return true;
    }

    /** The positions of the values that the result is made from, in order. */
    private long[] positions(Bytes kept, long count) {
        RowForm.read(in.reset(kept), oneFraction, direct);
        DoubleStream.Builder wanted = DoubleStream.builder();
        if (oneFraction && !direct.isNull()) {
            wanted.add(direct.getDouble());
        } else if (!direct.isNull()) {
            for (fractions.reset(direct.bytes()); fractions.hasNext(); ) {
                if (!fractions.next(element).isNull()) {
                    wanted.add(element.getDouble());
                }
            }
        }
        return wanted.build()
                .mapToLong(fraction -> position(fraction, count))
                .flatMap(position -> LongStream.of(position, position + 1))
                .sorted()
                .toArray();
    }

    /** Where the value at a fraction is, or the lower of the two that it lies between. */
    private long position(double fraction, long count) {
        return continuous
                ? (long) (fraction * (double) (count - 1))
                : Math.max(0, (long) Math.ceil(fraction * (double) count) - 1);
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
            return;
        }
        long position = position(fraction, count);
        read(kept, position, out);
        double share = fraction * (double) (count - 1) - (double) position;
        if (continuous && share > 0) {
            read(kept, position + 1, upper);
            interpolate(out, share);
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

    /** Tells the values at some positions from the others, as they go by. */
    private static final class Picker {
        private final long[] positions;
        private int next;
        private long passed;
        private long passedWhenLastPicked;

        Picker(long[] positions) {
            this.positions = positions;
        }

        /** Passes the copies of a value. Returns the weight to keep it with, or 0 if it is not wanted. */
        long pass(long weight) {
            passed += weight;
            if (next == positions.length || positions[next] >= passed) {
                return 0;
            }
            while (next < positions.length && positions[next] < passed) {
                next++;
            }
            long since = passed - passedWhenLastPicked;
            passedWhenLastPicked = passed;
            return since;
        }
    }
}
