package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.operator.WaitingRows;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import java.util.List;

/**
 * Hands on the changes of one input, less the retractions of rows that it does not hold. Those wait until the epoch
 * ends, because the row may yet come.
 */
final class KnownRows {
    private final KeyBatch keys;
    private final Upkeep upkeep;
    private final OrderedCursor rows;
    private final WaitingRows unmatched;
    private final Batch deferred;
    private final RowBuffer output;
    private final Bytes rowForm = new Bytes();

    KnownRows(List<SqlType> types, List<Integer> keyColumns, OperatorContext context) {
        keys = new KeyBatch(KeyEncoder.of(types, keyColumns));
        upkeep = new Upkeep(context);
        rows = upkeep.newState().newCursor();
        unmatched = new WaitingRows(context.workspace().newBatch(types), true, upkeep);
        deferred = context.workspace().newBatch(types);
        output = new RowBuffer(context, types);
    }

    void accept(Batch changes) {
        apply(changes);
        deferred.drainTo(unmatched::add);
    }

    void endEpoch() {
        unmatched.drainTo(retractions -> {
            apply(retractions);
            deferred.clear();
        });
    }

    private void apply(Batch changes) {
        keys.fill(changes);
        for (int row = 0; row < changes.size(); row++) {
            RowForm.write(changes, row, rowForm.clear());
            rows.open(keys, row);
            long weight = changes.weight(row);
            long admitted = weight > 0 ? weight : Math.max(weight, rows.find(rowForm) ? -rows.count() : 0);
            if (admitted != 0) {
                rows.add(rowForm, admitted);
                output.appendRow(changes, row, admitted);
            }
            if (admitted != weight) {
                deferred.appendRow(changes, row, weight - admitted);
            }
        }
        output.flush();
        upkeep.check();
    }
}
