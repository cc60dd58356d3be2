package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Watermark;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Timestamps;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import java.util.List;

/** TUMBLE and HOP. A batch is handed on once for each window of its rows, latest first, and is not copied. */
public final class HopOperator implements Operator {
    private final Hop node;
    private final OperatorContext context;
    private final Column starts;
    private final Column ends;
    private final RowBuffer remaining;
    private long[] latestStarts = {};

    public HopOperator(Hop node, OperatorContext context) {
        this.node = node;
        this.context = context;
        List<SqlType> types = node.types();
        starts = context.workspace().newColumn(types.get(types.size() - 1));
        ends = context.workspace().newColumn(starts.type());
        remaining = new RowBuffer(context, types);
    }

    @Override
    public void accept(int input, Batch changes) {
        Column times = changes.column(node.column());
        if (changes.size() > latestStarts.length) {
            latestStarts = new long[Math.max(changes.size(), 2 * latestStarts.length)];
        }
        for (int row = 0; row < changes.size(); row++) {
            latestStarts[row] = Watermark.floor(times.getLong(row), node.slide(), node.offset());
        }
        Batch windowed = withBounds(changes);
        for (long back = 0; back < node.size(); back += node.slide()) {
            context.checkCancelled();
            if (fillBounds(times, back)) {
                context.output().accept(windowed);
            } else {
                emitSome(windowed, times, back);
            }
        }
        remaining.flush();
    }

    private Batch withBounds(Batch changes) {
        Column[] columns = new Column[changes.width() + 2];
        for (int i = 0; i < changes.width(); i++) {
            columns[i] = changes.column(i);
        }
        columns[changes.width()] = starts;
        columns[changes.width() + 1] = ends;
        return Batch.of(columns, changes.weights());
    }

    /** Gives each row the window that starts this far before its latest, and returns whether all are in theirs. */
    private boolean fillBounds(Column times, long back) {
        starts.clear();
        ends.clear();
        boolean all = true;
        for (int row = 0; row < times.size(); row++) {
            if (hasTime(times, row)) {
                long start = latestStarts[row] - back;
                starts.appendLong(start < Timestamps.MIN ? Timestamps.NEGATIVE_INFINITY : start);
                ends.appendLong(after(start, node.size()));
            } else {
                starts.appendFrom(times, row);
                ends.appendFrom(times, row);
            }
            all &= isInside(times, row, back);
        }
        return all;
    }

    private void emitSome(Batch windowed, Column times, long back) {
        for (int row = 0; row < windowed.size(); row++) {
            if (isInside(times, row, back)) {
                remaining.appendRow(windowed, row, windowed.weight(row));
            }
        }
    }

    private boolean isInside(Column times, int row, long back) {
        return hasTime(times, row) ? times.getLong(row) - latestStarts[row] + back < node.size() : back == 0;
    }

    static boolean hasTime(Column times, int row) {
        return !times.isNull(row) && Timestamps.isFinite(times.getLong(row));
    }

    /** A later time, which is infinite if it is beyond the calendar. */
    static long after(long time, long distance) {
        long later = Watermark.plus(time, distance);
        return later > Timestamps.MAX ? Timestamps.POSITIVE_INFINITY : later;
    }
}
