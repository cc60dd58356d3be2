package io.frazil.kafka.format.json;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads an object as a struct, by the rules for a record. One bad member makes the whole struct bad. */
final class StructSpans extends SpanReader {
    private final List<Field> fields;
    private final SpanReader[] members;
    private final Cell member = new Cell();
    /** The records of a run whose struct is bad. */
    private final BitSet bad = new BitSet();

    private final Format.Gaps memberGaps = new Format.Gaps() {
        @Override
        public void missing(int record) {}

        @Override
        public void bad(int record, String problem) {
            bad.set(record);
        }
    };

    StructSpans(int slot, Shape shape, List<Field> fields) {
        super(slot);
        this.fields = fields;
        members = shape.members().stream()
                .map(each -> Objects.requireNonNull(each.reader()))
                .toArray(SpanReader[]::new);
    }

    @Override
    void convert(JsonScanner json, long[] spans, int base, Cell out) {
        if (Span.kind(spans[base + slot]) != Span.OBJECT) {
            throw JsonScanner.mismatch("an object");
        }
        Bytes struct = out.startBytes();
        for (int field = 0; field < members.length; field++) {
            String problem = members[field].read(json, spans, base, member);
            if (problem != null) {
                throw FieldValues.badMember(fields.get(field), problem);
            }
            RowForm.write(member, fields.get(field).type().isWord(), struct);
        }
    }

    /** As {@link Format.RunDecoder#appendParts}. */
    void appendParts(Run run, int count, @Nullable Column[] out, Format.Gaps gaps) {
        for (int from = 0, to; from < count; from = to) {
            boolean areObjects = isObject(run, from);
            to = from + 1;
            while (to < count && isObject(run, to) == areObjects) {
                to++;
            }
            if (areObjects) {
                appendMembers(run, from, to, out);
            } else {
                appendNulls(run, from, to, out);
            }
        }
        for (int record = bad.nextSetBit(0); record >= 0; record = bad.nextSetBit(record + 1)) {
            gaps.bad(record, Objects.requireNonNull(problem(run, record)));
        }
        bad.clear();
    }

    private boolean isObject(Run run, int record) {
        return Span.kind(run.span(record, slot)) == Span.OBJECT;
    }

    private void appendMembers(Run run, int from, int to, @Nullable Column[] out) {
        for (int field = 0; field < members.length; field++) {
            Column column = out[field];
            if (column == null) {
                check(members[field], run, from, to);
            } else {
                members[field].append(run, from, to, column, memberGaps);
            }
        }
    }

    private void check(SpanReader unwanted, Run run, int from, int to) {
        byte[] text = run.text();
        for (int record = from; record < to; record++) {
            if (!unwanted.isPlainOrNull(text, run.span(record, unwanted.slot))
                    && unwanted.problem(run, record) != null) {
                bad.set(record);
            }
        }
    }

    private void appendNulls(Run run, int from, int to, @Nullable Column[] out) {
        check(this, run, from, to);
        for (Column column : out) {
            if (column != null) {
                column.appendNulls(to - from);
            }
        }
    }
}
