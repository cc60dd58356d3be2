package io.frazil.executor.topn;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;

/**
 * Where a limit falls among the {@link RankedRows} of a partition. The groups before the marked one are shown, and those
 * after it are not.
 *
 * <p>Changes are counted as they come, but the mark moves only when the cut is settled, which needs counts that are not
 * negative. The marked group may have gone, or be the empty key before all groups.
 */
final class Cut {
    private final long limit;
    private final RankedRows rows;
    private final RankedRows.Visitor shownRows;
    private final boolean forgetsHidden;
    private final Bytes mark = new Bytes();
    private long ranksBefore;
    private long ranksOfMark;
    /** How many times the marked group is shown, as {@link RankedRows#visit} counts. */
    private long timesShown;

    /** {@code shownRows} takes the rows that cross the cut, which are dropped for good if {@code forgetsHidden}. */
    Cut(long limit, RankedRows rows, RankedRows.Visitor shownRows, boolean forgetsHidden) {
        this.limit = limit;
        this.rows = rows;
        this.shownRows = shownRows;
        this.forgetsHidden = forgetsHidden;
    }

    /** Reads what {@link #save} wrote or, if nothing is left, becomes the cut of an empty partition. */
    void load(ByteReader in) {
        if (in.hasRemaining()) {
            ranksBefore = in.readSignedVarint();
            ranksOfMark = in.readSignedVarint();
            timesShown = in.readSignedVarint();
            int length = (int) in.readVarint();
            mark.set(in.array(), in.skip(length), length);
        } else {
            ranksBefore = 0;
            ranksOfMark = 0;
            timesShown = timesForWholeGroup();
            mark.clear();
        }
    }

    void save(Bytes out) {
        out.appendSignedVarint(ranksBefore).appendSignedVarint(ranksOfMark).appendSignedVarint(timesShown);
        out.appendVarint(mark.length()).append(mark);
    }

    /** Whether a change to this group can make no difference. */
    boolean isBeyond(Bytes group) {
        return ranksBefore + ranksOfMark >= limit && group.compareContent(mark) > 0;
    }

    /** Once settled: whether the partition has no rows. */
    boolean isEmpty() {
        return ranksBefore + ranksOfMark == 0;
    }

    /** Counts a change to a group, and returns whether the changed row is shown at once. */
    boolean count(Bytes group, long ranks) {
        int order = group.compareContent(mark);
        if (order < 0) {
            ranksBefore += ranks;
        } else if (order == 0) {
            ranksOfMark += ranks;
        }
        return order < 0 || (order == 0 && !rows.splitsGroups());
    }

    /** Moves the mark to the last group whose rank is within the limit. */
    void settle(Bytes scratch) {
        while (ranksBefore >= limit) {
            show(0);
            if (forgetsHidden) {
                rows.forget(mark);
            }
            ranksOfMark = rows.previousGroup(mark);
            if (ranksOfMark <= 0) {
                throw new IllegalStateException("an epoch ended with a negative count");
            }
            ranksBefore -= ranksOfMark;
            timesShown = timesForWholeGroup();
        }
        while (ranksBefore + ranksOfMark < limit) {
            long ranks = rows.nextGroup(scratch.set(mark));
            if (ranks == 0) {
                break;
            }
            show(timesForWholeGroup());
            mark.set(scratch);
            ranksBefore += ranksOfMark;
            ranksOfMark = ranks;
            timesShown = 0;
        }
        show(Math.min(timesForWholeGroup(), limit - ranksBefore));
    }

    private long timesForWholeGroup() {
        return rows.splitsGroups() ? ranksOfMark : 1;
    }

    private void show(long times) {
        if (times != timesShown) {
            rows.visit(mark, times - timesShown, shownRows);
            timesShown = times;
        }
    }
}
