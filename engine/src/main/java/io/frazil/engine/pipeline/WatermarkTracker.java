package io.frazil.engine.pipeline;

import io.frazil.core.batch.Column;
import io.frazil.core.plan.Watermark;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Timestamps;
import io.frazil.engine.catalog.EventTime;
import io.frazil.sql.catalog.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The watermark of a source or table: the least over the partitions that are not idle or, if all are, the greatest. It
 * never goes back. It follows from the rows and times of the epochs alone, so replay gives it again.
 */
final class WatermarkTracker {
    /** What a checkpoint keeps. */
    record State(long watermark, List<Partition> partitions) {}

    /** The greatest value that a partition has had, and the time of the last epoch that read from it. */
    record Partition(long greatest, long lastRead) {}

    private final EventTime eventTime;
    private final TypeKind kind;
    private final List<Partition> partitions;
    private long watermark;

    WatermarkTracker(EventTime eventTime, Layout layout, @Nullable State state) {
        this.eventTime = eventTime;
        kind = layout.types().get(eventTime.column()).kind();
        partitions = new ArrayList<>(state == null ? List.of() : state.partitions());
        watermark = state == null ? Watermark.NONE : state.watermark();
    }

    int column() {
        return eventTime.column();
    }

    Map<Integer, Long> watermarks() {
        return Map.of(column(), watermark);
    }

    State state() {
        return new State(watermark, List.copyOf(partitions));
    }

    /** Makes sure of this many partitions. A new one holds the watermark back until it has rows or is idle. */
    void expect(int count, long now) {
        while (partitions.size() < count) {
            partitions.add(new Partition(Watermark.NONE, now));
        }
    }

    void observe(int partition, Column values, long now) {
        long limit = greatestBelievable(now);
        long greatest = partitions.get(partition).greatest;
        for (int row = 0; row < values.size(); row++) {
            long value = values.getLong(row);
            if (value > greatest && value <= limit && !values.isNull(row)) {
                greatest = value;
            }
        }
        partitions.set(partition, new Partition(greatest, now));
    }

    /** Takes the rows of a table, which has one partition and no use for the clock. */
    void observeAlone(Column values) {
        expect(1, 0);
        observe(0, values, 0);
        advance(0);
    }

    /** Ends an epoch that has read from every partition with records waiting, so that the others have none. */
    void advance(long now) {
        long greatest = partitions.stream()
                .filter(partition -> idleFrom(partition) > now)
                .mapToLong(Partition::greatest)
                .min()
                .orElseGet(this::greatestOfAll);
        watermark = Math.max(watermark, trailing(greatest));
    }

    /** When the partitions that hold the watermark back will be idle, or {@link Long#MAX_VALUE} if none does. */
    long dueTime() {
        if (trailing(greatestOfAll()) <= watermark) {
            return Long.MAX_VALUE;
        }
        return partitions.stream()
                .filter(partition -> trailing(partition.greatest) <= watermark)
                .mapToLong(this::idleFrom)
                .max()
                .orElse(Long.MAX_VALUE);
    }

    private long greatestOfAll() {
        return partitions.stream().mapToLong(Partition::greatest).max().orElse(Watermark.NONE);
    }

    private long idleFrom(Partition partition) {
        return Watermark.plus(partition.lastRead, eventTime.idleMicros());
    }

    private long trailing(long greatest) {
        return Watermark.plus(greatest, -eventTime.delay());
    }

    /** Infinity never advances a watermark. */
    private long greatestBelievable(long now) {
        long limit = Math.min(Timestamps.MAX, Watermark.plus(now, eventTime.futureMicros()));
        return switch (kind) {
            case TIMESTAMP, TIMESTAMPTZ -> limit;
            case DATE -> Timestamps.date(limit);
            default -> Long.MAX_VALUE - 1;
        };
    }
}
