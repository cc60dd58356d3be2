package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/** The table of dead letters. Several readers may report one record, and each report replaces the last. */
final class DeadLetterNode extends TableNode {
    private final Batch distinct = workspace.newBatch(entry.layout().types());
    private Set<ByteBuffer> originsInEpoch = new HashSet<>();

    DeadLetterNode(NodeState state, Resources resources) {
        super(DeadLetters.ENTRY, state, resources);
    }

    @Override
    void accept(Batch letters) {
        Bytes origin = new Bytes();
        for (int row = 0; row < letters.size(); row++) {
            letters.column(DeadLetters.ORIGIN).getBytes(row, origin);
            if (originsInEpoch.add(ByteBuffer.wrap(origin.toArray()))) {
                distinct.appendRow(letters, row, 1);
            }
        }
        distinct.drainTo(super::accept);
    }

    @Override
    void endEpoch() {
        super.endEpoch();
        if (!originsInEpoch.isEmpty()) {
            originsInEpoch = new HashSet<>();
        }
    }
}
