package io.frazil.kafka.record;

import io.frazil.core.bytes.Bytes;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.UnsupportedForMessageFormatException;

/**
 * The fixed fields at the start of a record batch.
 *
 * @param batch exactly one batch, from index 0 to its limit
 */
public record BatchHeader(ByteBuffer batch) {
    /** The largest batch that a producer may send, as it is sent. */
    public static final int MAX_BATCH_BYTES = 16 << 20;

    static final int BYTES = 61;

    private static final int LENGTH = 8;
    private static final int LEADER_EPOCH = 12;
    private static final int MAGIC = 16;
    private static final int CHECKSUM = 17;
    private static final int ATTRIBUTES = 21;
    private static final int LAST_OFFSET_DELTA = 23;
    private static final int BASE_TIMESTAMP = 27;
    private static final int MAX_TIMESTAMP = 35;
    private static final int PRODUCER_ID = 43;
    private static final int PRODUCER_EPOCH = 51;
    private static final int BASE_SEQUENCE = 53;
    private static final int COUNT = 57;

    private static final int CODEC_MASK = 0x07;
    private static final int LOG_APPEND_TIME = 0x08;
    private static final int TRANSACTIONAL_OR_CONTROL = 0x30;

    /** Checks that what a producer sent is one whole, undamaged batch. Its records are checked by reading them. */
    public static BatchHeader checked(ByteBuffer sent) {
        ByteBuffer batch = sent.slice();
        if (batch.limit() > MAGIC && batch.get(MAGIC) != 2) {
            throw new UnsupportedForMessageFormatException(
                    "only record format 2, of Kafka 0.11 and later, is supported");
        }
        if (batch.limit() < BYTES || batch.getInt(LENGTH) != batch.limit() - LEADER_EPOCH) {
            throw new InvalidRecordException("a request must hold exactly one whole batch for each partition");
        }
        if (checksum(batch) != batch.getInt(CHECKSUM)) {
            throw new CorruptRecordException("the batch's checksum is wrong");
        }
        return new BatchHeader(batch);
    }

    /** Starts a batch in {@code out}. Its records follow, uncompressed, and then {@link #finish}. */
    public static void begin(Bytes out) {
        out.clear().extend(BYTES);
    }

    /** Completes a batch that no producer sent, and whose records have consecutive offsets. */
    public static ByteBuffer finish(Bytes out, long baseOffset, int count, long baseTimestamp, long maxTimestamp) {
        ByteBuffer batch = ByteBuffer.wrap(out.array(), 0, out.length())
                .putLong(0, baseOffset)
                .putInt(LENGTH, out.length() - LEADER_EPOCH)
                .putInt(LEADER_EPOCH, -1)
                .put(MAGIC, (byte) 2)
                .putShort(ATTRIBUTES, (short) 0)
                .putInt(LAST_OFFSET_DELTA, count - 1)
                .putLong(BASE_TIMESTAMP, baseTimestamp)
                .putLong(MAX_TIMESTAMP, maxTimestamp)
                .putLong(PRODUCER_ID, -1)
                .putShort(PRODUCER_EPOCH, (short) -1)
                .putInt(BASE_SEQUENCE, -1)
                .putInt(COUNT, count);
        return batch.putInt(CHECKSUM, checksum(batch));
    }

    private static int checksum(ByteBuffer batch) {
        CRC32C checksum = new CRC32C();
        checksum.update(batch.slice(ATTRIBUTES, batch.limit() - ATTRIBUTES));
        return (int) checksum.getValue();
    }

    /** Checks the size, and the fields that a producer may not set as it likes. */
    public void checkAllowed(long mostBytes) {
        if (batch.limit() > mostBytes) {
            throw new RecordTooLargeException("the batch is larger than the limit of " + mostBytes + " bytes");
        }
        if ((batch.getShort(ATTRIBUTES) & TRANSACTIONAL_OR_CONTROL) != 0) {
            throw new InvalidRecordException("transactions are not supported");
        }
        if (count() < 1 || batch.getInt(LAST_OFFSET_DELTA) != count() - 1) {
            throw new InvalidRecordException("the batch's record count does not match its offsets");
        }
        if (hasProducer() && (baseSequence() < 0 || producerEpoch() < 0)) {
            throw new InvalidRecordException("the batch has a producer id but no epoch or sequence number");
        }
    }

    /** Sets the fields that belong to the broker. The checksum does not cover them. */
    public void assign(long baseOffset) {
        batch.putLong(0, baseOffset).putInt(LEADER_EPOCH, -1);
    }

    public long baseOffset() {
        return batch.getLong(0);
    }

    public int leaderEpoch() {
        return batch.getInt(LEADER_EPOCH);
    }

    public int count() {
        return batch.getInt(COUNT);
    }

    public boolean hasProducer() {
        return producerId() >= 0;
    }

    public long producerId() {
        return batch.getLong(PRODUCER_ID);
    }

    public short producerEpoch() {
        return batch.getShort(PRODUCER_EPOCH);
    }

    public int baseSequence() {
        return batch.getInt(BASE_SEQUENCE);
    }

    int codec() {
        return batch.getShort(ATTRIBUTES) & CODEC_MASK;
    }

    /** Whether all records have the {@link #baseTimestamp}, whatever their own deltas say. */
    boolean hasOneTimestamp() {
        return (batch.getShort(ATTRIBUTES) & LOG_APPEND_TIME) != 0;
    }

    long baseTimestamp() {
        return batch.getLong(hasOneTimestamp() ? MAX_TIMESTAMP : BASE_TIMESTAMP);
    }

    ByteBuffer body() {
        return batch.slice(BYTES, batch.limit() - BYTES);
    }
}
