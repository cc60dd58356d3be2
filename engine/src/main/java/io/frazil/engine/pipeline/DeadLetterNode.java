package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.KeySelection;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The table of dead letters. Several readers may report one record, and each report replaces the last.
 *
 * <p>Letters are stored by origin, so those that have outlived the retention are found by a sweep of all. It goes a
 * bounded step in each epoch, and is a function of the epochs' times, so recovery repeats it.
 */
final class DeadLetterNode extends TableNode {
    private static final int LETTERS_PER_STEP = 16 << 10;
    private static final int SWEEPS_PER_RETENTION = 32;

    /**
     * What a checkpoint keeps of the retention.
     *
     * @param due when the next step of a sweep is, or {@link Long#MAX_VALUE}
     * @param resumeAt the key at which a sweep that is under way goes on
     * @param oldest the least time of the letters that the current or last sweep has left, and of those since
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Expiry(long retentionMicros, long due, byte[] resumeAt, long oldest) {}

    private final Batch distinct = workspace.newBatch(entry.layout().types());
    private final Bytes key = new Bytes();
    private Set<ByteBuffer> originsInEpoch = new HashSet<>();
    private @Nullable Expiry expiry;
    private long now;

    DeadLetterNode(NodeState state, Resources resources) {
        super(DeadLetters.ENTRY, state, resources);
        expiry = state.expiry();
    }

    /** Takes what the journal has under an identifier that {@link DeadLetters#owns}. */
    void apply(long identifier, Bytes changes) {
        if (identifier == DeadLetters.JOURNALED_LETTERS) {
            apply(changes);
        } else if (identifier == DeadLetters.JOURNALED_RETENTION) {
            long micros = new ByteReader().reset(changes).readVarint();
            expiry = micros == 0 ? null : new Expiry(micros, now, new byte[0], Long.MAX_VALUE);
        } else {
            apply(DeadLetters.widened(changes));
        }
    }

    @Override
    void accept(Batch letters) {
        Bytes origin = new Bytes();
        for (int row = 0; row < letters.size(); row++) {
            letters.column(DeadLetters.ORIGIN).getBytes(row, origin);
            if (originsInEpoch.add(ByteBuffer.wrap(origin.toArray()))) {
                distinct.appendRow(letters, row, 1);
                expect(letters.column(DeadLetters.TIME).getLong(row));
            }
        }
        distinct.drainTo(super::accept);
    }

    private void expect(long time) {
        if (expiry != null && time < expiry.oldest) {
            long due = Math.min(expiry.due, time + expiry.retentionMicros);
            expiry = new Expiry(expiry.retentionMicros, due, expiry.resumeAt, time);
        }
    }

    /** Gives the letters of a source or table, by partition and offset. They may be replaced or removed meanwhile. */
    void forEachOf(long relation, Consumer<DeadLetters.Letter> consumer) {
        table.scan(DeadLetters.keysOf(relation), workspace.allocator(), letters -> {
            for (int row = 0; row < letters.size(); row++) {
                consumer.accept(DeadLetters.read(letters, row, table.keyOf(letters, row, new Bytes())));
            }
            return true;
        });
    }

    void remove(DeadLetters.Letter letter) {
        table.delete(letter.key());
    }

    long dueTime() {
        return expiry == null ? Long.MAX_VALUE : expiry.due;
    }

    @Override
    void beginEpoch(Stamp stamp) {
        now = stamp.time();
    }

    @Override
    void endEpoch() {
        if (expiry != null && expiry.due <= now) {
            expiry = new Sweep(expiry).step();
        }
        super.endEpoch();
        if (!originsInEpoch.isEmpty()) {
            originsInEpoch = new HashSet<>();
        }
    }

    @Override
    NodeState freeze() {
        return super.freeze().withExpiry(expiry);
    }

    private final class Sweep {
        private final long retention;
        private byte[] resumeAt;
        private long oldest;
        private int seen;

        Sweep(Expiry from) {
            retention = from.retentionMicros;
            resumeAt = from.resumeAt;
            oldest = resumeAt.length == 0 ? Long.MAX_VALUE : from.oldest;
        }

        Expiry step() {
            KeySelection rest = new KeySelection(List.of(new KeySelection.Span(resumeAt, null)), false, false);
            resumeAt = new byte[0];
            table.scan(rest, workspace.allocator(), this::sweep);
            long due = oldest == Long.MAX_VALUE
                    ? Long.MAX_VALUE
                    : Math.max(oldest + retention, now + retention / SWEEPS_PER_RETENTION);
            return new Expiry(retention, resumeAt.length > 0 ? now : due, resumeAt, oldest);
        }

        private boolean sweep(Batch letters) {
            for (int row = 0; row < letters.size(); row++) {
                long time = letters.column(DeadLetters.TIME).getLong(row);
                if (++seen > LETTERS_PER_STEP) {
                    resumeAt = table.keyOf(letters, row, key).toArray();
                    return false;
                } else if (time + retention <= now) {
                    table.delete(table.keyOf(letters, row, key));
                } else {
                    oldest = Math.min(oldest, time);
                }
            }
            return true;
        }
    }
}
