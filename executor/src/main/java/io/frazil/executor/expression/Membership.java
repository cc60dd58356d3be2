package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Three-valued IN over constants, which are evaluated and sorted by their keys when the first row arrives. */
final class Membership extends Evaluator {
    private static final Comparator<Bytes> KEY_ORDER = Bytes::compareContent;

    /** The subject, then the constants. */
    private final Evaluator[] operands;

    private final KeyForm form;
    private final Bytes key = new Bytes();
    private final Cell found = new Cell().setBoolean(true);
    private final Cell notFound = new Cell().setBoolean(false);
    private Bytes[] members = {};
    private boolean prepared;

    Membership(SqlType type, Evaluator[] operands) {
        this.operands = operands;
        form = KeyForm.ascending(type);
    }

    @Override
    public Cell evaluate(Batch input, int row) {
        Cell subject = operands[0].evaluate(input, row);
        if (!prepared) {
            prepare(input, row);
        }
        if (subject.isNull()) {
            return NULL;
        }
        form.write(subject, key.clear());
        return Arrays.binarySearch(members, key, KEY_ORDER) >= 0 ? found : notFound;
    }

    private void prepare(Batch input, int row) {
        List<Bytes> keys = new ArrayList<>();
        for (int i = 1; i < operands.length; i++) {
            Cell member = operands[i].evaluate(input, row);
            if (member.isNull()) {
                notFound.setNull();
            } else {
                Bytes memberKey = new Bytes();
                form.write(member, memberKey);
                keys.add(memberKey);
            }
        }
        keys.sort(KEY_ORDER);
        members = keys.toArray(Bytes[]::new);
        prepared = true;
    }
}
