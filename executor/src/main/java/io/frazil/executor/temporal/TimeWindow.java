package io.frazil.executor.temporal;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.List;

/**
 * The positions that pass at one time.
 *
 * @param from inclusive
 * @param to exclusive, and never before {@code from}
 * @param keptFrom the first position at which rows are kept. Those before it can never cross an edge again
 */
record TimeWindow(long time, long from, long to, long keptFrom) {
    /** Before the first epoch, when there are no rows. */
    static final TimeWindow NONE = new TimeWindow(Long.MIN_VALUE, Positions.START, Positions.START, Positions.START);

    static TimeWindow read(ByteReader in) {
        return new TimeWindow(in.readLong(), in.readLong(), in.readLong(), in.readLong());
    }

    Bytes write(Bytes out) {
        return out.appendLong(time).appendLong(from).appendLong(to).appendLong(keptFrom);
    }

    boolean contains(long position) {
        return position >= from && position < to;
    }

    /** The window at a later time. No edge goes back over rows that are no longer kept. */
    TimeWindow movedTo(long now, List<Edge> lowerEdges, List<Edge> upperEdges) {
        long newFrom = Positions.START;
        long newTo = Positions.END;
        long lowestFrom = Positions.START;
        long lowestTo = Positions.END;
        for (Edge edge : lowerEdges) {
            newFrom = Math.max(newFrom, Math.max(keptFrom, edge.at(now)));
            lowestFrom = Math.max(lowestFrom, edge.lowestFrom(now));
        }
        for (Edge edge : upperEdges) {
            newTo = Math.min(newTo, Math.max(keptFrom, edge.at(now)));
            lowestTo = Math.min(lowestTo, edge.lowestFrom(now));
        }
        long newKeptFrom = Math.max(keptFrom, lowerEdges.isEmpty() ? lowestTo : lowestFrom);
        return new TimeWindow(now, newFrom, Math.max(newFrom, newTo), newKeptFrom);
    }
}
