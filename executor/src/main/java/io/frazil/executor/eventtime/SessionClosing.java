package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Watermark;
import io.frazil.executor.operator.Upkeep;

/**
 * What a watermark does to sessions. A session is closed once the watermark reaches its end. Its rows stay for another
 * gap, for as long as a row that is not late for other reasons could still touch it.
 */
final class SessionClosing {
    private final long gap;
    private final Upkeep upkeep;
    private final SessionRows rows;
    private final Frontier frontier;

    /** Each key, at each end that one of its sessions has had. */
    private final Timers ends;

    private final Bytes partition = new Bytes();

    SessionClosing(long gap, SessionRows rows, Frontier frontier, Upkeep upkeep) {
        this.gap = gap;
        this.rows = rows;
        this.frontier = frontier;
        this.upkeep = upkeep;
        ends = new Timers(upkeep);
    }

    /** Sets a change aside, and returns true, if it would touch a closed session or make one. Its key is open. */
    boolean refuses(Batch changes, int row, long time) {
        boolean late = time < frontier.value() && isLate(time);
        if (late) {
            frontier.setAside(changes, row);
        }
        return late;
    }

    private boolean isLate(long time) {
        boolean found = rows.atOrBefore(time);
        while (found && !rows.isEmitted()) {
            found = rows.entry().previous();
        }
        if (found && time < rows.end()) {
            return rows.end() <= frontier.value();
        }
        if (HopOperator.after(time, gap) <= frontier.value()) {
            return true;
        }
        found = rows.atOrAfter(time);
        while (found && !rows.isEmitted()) {
            found = rows.entry().next();
        }
        return found && rows.end() <= frontier.value();
    }

    void noteEnd(Bytes key, long end) {
        ends.set(end, key);
    }

    void endEpoch() {
        long watermark = frontier.advance();
        if (watermark == Watermark.NONE) {
            return;
        }
        long passed = Watermark.plus(watermark, -gap);
        while (ends.takeDue(passed, partition)) {
            rows.entry().open(partition);
            while (rows.entry().first() && rows.end() <= passed) {
                rows.entry().remove();
                upkeep.step();
            }
            upkeep.step();
        }
    }
}
