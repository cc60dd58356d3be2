package io.frazil.kafka.source;

import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** An offset for each partition of a topic, by partition number. One that is not listed is at 0. */
public record Offsets(List<Long> byPartition) {
    public static final Offsets NONE = new Offsets(List.of());

    public Offsets {
        byPartition = List.copyOf(byPartition);
    }

    public static Offsets of(int partitions, IntToLongFunction offset) {
        return new Offsets(
                IntStream.range(0, partitions).mapToLong(offset).boxed().toList());
    }

    public int partitions() {
        return byPartition.size();
    }

    public long offset(int partition) {
        return partition < partitions() ? byPartition.get(partition) : 0;
    }

    public Offsets with(int partition, long offset) {
        return of(Math.max(partitions(), partition + 1), each -> each == partition ? offset : offset(each));
    }

    /** The sum over all partitions. */
    public long total() {
        return byPartition.stream().mapToLong(Long::longValue).sum();
    }

    /** Whether no partition is behind where {@code other} has it. */
    public boolean covers(Offsets other) {
        return IntStream.range(0, other.partitions()).allMatch(each -> offset(each) >= other.offset(each));
    }
}
