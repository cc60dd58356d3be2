package io.frazil.kafka.partition;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.record.BatchHeader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;

/** The sequence numbers of a partition's idempotent producers. The longest idle are forgotten. Not thread-safe. */
final class ProducerTable {
    /** As many batches as a client may have in flight. */
    private static final int REMEMBERED_BATCHES = 5;

    private static final int MAX_PRODUCERS = 10_000;

    private final Map<Long, Producer> producers = new LinkedHashMap<>(16, 0.75f, true);

    /** The offset that a batch was given before, if it is a repeat. Throws if it is neither that nor the next. */
    OptionalLong check(BatchHeader batch) {
        if (!batch.hasProducer()) {
            return OptionalLong.empty();
        }
        Producer producer = producerOf(batch);
        if (batch.producerEpoch() < producer.epoch) {
            throw new InvalidProducerEpochException("producer " + batch.producerId() + " has a later epoch");
        }
        boolean sameEpoch = batch.producerEpoch() == producer.epoch;
        for (Written written : producer.recent) {
            if (sameEpoch && written.sequence == batch.baseSequence() && written.count == batch.count()) {
                return OptionalLong.of(written.offset);
            }
        }
        int expected = sameEpoch ? producer.nextSequence : 0;
        if (batch.baseSequence() != expected) {
            throw new OutOfOrderSequenceException("producer " + batch.producerId() + " sent sequence number "
                    + batch.baseSequence() + " where " + expected + " was due");
        }
        return OptionalLong.empty();
    }

    /** Notes a batch that is in the log. */
    void record(BatchHeader batch) {
        if (!batch.hasProducer()) {
            return;
        }
        Producer producer = producerOf(batch);
        if (producer.epoch != batch.producerEpoch()) {
            producer.epoch = batch.producerEpoch();
            producer.recent.clear();
        }
        if (producer.recent.size() == REMEMBERED_BATCHES) {
            producer.recent.removeFirst();
        }
        producer.recent.addLast(new Written(batch.baseSequence(), batch.count(), batch.baseOffset()));
        producer.nextSequence = (batch.baseSequence() + batch.count()) & Integer.MAX_VALUE;
    }

    void write(Bytes out) {
        out.appendInt(producers.size());
        producers.forEach((id, producer) -> {
            out.appendLong(id).appendInt(producer.epoch).appendInt(producer.nextSequence);
            out.appendByte(producer.recent.size());
            for (Written written : producer.recent) {
                out.appendInt(written.sequence).appendInt(written.count).appendLong(written.offset);
            }
        });
    }

    void read(ByteReader in) {
        for (int left = in.readInt(); left > 0; left--) {
            long id = in.readLong();
            Producer producer = new Producer(in.readInt(), in.readInt());
            for (int batches = in.readByte(); batches > 0; batches--) {
                producer.recent.addLast(new Written(in.readInt(), in.readInt(), in.readLong()));
            }
            producers.put(id, producer);
        }
    }

    /**
     * An unknown producer may start anywhere, as it may have been forgotten. It is noted even if its batch is then
     * refused, so that the batches behind that one cannot overtake it.
     */
    private Producer producerOf(BatchHeader batch) {
        Producer producer = producers.get(batch.producerId());
        if (producer == null) {
            if (producers.size() == MAX_PRODUCERS) {
                producers.remove(producers.keySet().iterator().next());
            }
            producer = new Producer(batch.producerEpoch(), batch.baseSequence());
            producers.put(batch.producerId(), producer);
        }
        return producer;
    }

    private record Written(int sequence, int count, long offset) {}

    private static final class Producer {
        private final Deque<Written> recent = new ArrayDeque<>(REMEMBERED_BATCHES);
        private int epoch;
        private int nextSequence;

        Producer(int epoch, int nextSequence) {
            this.epoch = epoch;
            this.nextSequence = nextSequence;
        }
    }
}
