package io.frazil.executor.temporal;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;
import java.util.List;

/**
 * Applies the bounds on one column.
 *
 * <p>Invariant: the output so far is the input so far that lies in {@link #window}, and the index holds all input from
 * the window's {@code keptFrom} on. The window moves once in an epoch, before any of that epoch's rows.
 */
final class ColumnFilter implements Operator {
    private static final Bytes WINDOW_KEY = new Bytes(0);

    private final int column;
    private final boolean isFloat;
    private final List<Edge> edges;
    private final List<Edge> lowerEdges;
    private final List<Edge> upperEdges;
    private final OperatorContext context;
    private final OrderedCursor storedWindow;
    private final TimeIndex index;
    private final RowBuffer output;
    private TimeWindow window;

    ColumnFilter(List<SqlType> types, int column, List<Edge> edges, boolean appendOnly, OperatorContext context) {
        this.column = column;
        this.edges = edges;
        this.context = context;
        isFloat = Positions.isFloat(types.get(column));
        lowerEdges = edges.stream().filter(Edge::isLower).toList();
        upperEdges = edges.stream().filter(edge -> !edge.isLower()).toList();
        storedWindow = context.states().newOrdered().newCursor();
        OrderedState rows = context.states().newOrdered();
        index = appendOnly ? new RunIndex(rows, types.get(column)) : new RowIndex(rows);
        output = new RowBuffer(context, types);
        window = storedWindow.find(WINDOW_KEY) ? TimeWindow.read(storedWindow.value()) : TimeWindow.NONE;
    }

    @Override
    public void accept(int input, Batch changes) {
        moveWindow();
        Column values = changes.column(column);
        long keptFrom = context.isAdHoc() ? Positions.END : window.keptFrom();
        int passing = 0;
        for (int row = 0; row < changes.size(); row++) {
            if (!values.isNull(row)) {
                long position = Positions.of(values.getLong(row), isFloat);
                passing += window.contains(position) ? 1 : 0;
                if (position >= keptFrom) {
                    index.add(position, changes, row);
                }
            }
        }
        index.relieve();
        if (passing == changes.size()) {
            context.output().accept(changes);
        } else if (passing > 0) {
            emitPassing(changes, values);
        }
    }

    @Override
    public void endEpoch() {
        moveWindow();
        index.flush();
    }

    @Override
    public long nextDueTime() {
        if (index.firstFrom(window.keptFrom()) == Positions.END) {
            return NEVER;
        }
        long due = Math.min(timeOfNextExit(), timeOfNextEntry());
        for (Edge edge : edges) {
            due = Math.min(due, edge.nextStepBack(window.time()));
        }
        return due;
    }

    /** A row leaves when any lower edge passes it. */
    private long timeOfNextExit() {
        long position = lowerEdges.isEmpty() ? Positions.END : index.firstFrom(window.from());
        long time = NEVER;
        for (int i = 0; position != Positions.END && i < lowerEdges.size(); i++) {
            time = Math.min(time, lowerEdges.get(i).timeToPass(position, window.time()));
        }
        return time;
    }

    /** A row enters when every upper edge has passed it. */
    private long timeOfNextEntry() {
        long position = upperEdges.isEmpty() ? Positions.END : index.firstFrom(window.to());
        if (position == Positions.END) {
            return NEVER;
        }
        long time = window.time();
        for (Edge edge : upperEdges) {
            time = Math.max(time, edge.timeToPass(position, window.time()));
        }
        return time;
    }

    private void moveWindow() {
        long now = context.environment().now();
        if (now <= window.time()) {
            return;
        }
        TimeWindow old = window;
        window = old.movedTo(now, lowerEdges, upperEdges);
        emitDifference(old, window, -1);
        emitDifference(window, old, 1);
        output.flush();
        index.dropBefore(window.keptFrom());
        storedWindow.put(WINDOW_KEY, window.write(new Bytes()));
    }

    /** Emits the rows that are in one window and not in the other. */
    private void emitDifference(TimeWindow in, TimeWindow notIn, long sign) {
        emitRange(in.from(), Math.min(in.to(), notIn.from()), sign);
        emitRange(Math.max(in.from(), notIn.to()), in.to(), sign);
    }

    private void emitRange(long from, long to, long sign) {
        if (from < to) {
            index.forEachIn(from, to, (row, weight) -> {
                RowForm.read(row, output.batch());
                output.endRow(sign * weight);
            });
        }
    }

    private void emitPassing(Batch changes, Column values) {
        for (int row = 0; row < changes.size(); row++) {
            if (!values.isNull(row) && window.contains(Positions.of(values.getLong(row), isFloat))) {
                output.appendRow(changes, row, changes.weight(row));
            }
        }
        output.flush();
    }
}
