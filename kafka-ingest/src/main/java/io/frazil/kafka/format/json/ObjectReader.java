package io.frazil.kafka.format.json;

import io.frazil.kafka.format.FieldValues;
import java.util.Arrays;

/** Reads one object after another into fields. */
final class ObjectReader {
    private final FieldValues target;
    private final Shape shape;
    private final MemberFinder finder;
    private final RowSpans fields;
    private final long[] spans;

    ObjectReader(FieldValues target, ValueReaders choice) {
        this.target = target;
        shape = Shape.of(target, choice);
        finder = new MemberFinder(shape);
        fields = new RowSpans(Shape.UNWANTED, shape, target);
        spans = new long[shape.endSlot()];
    }

    /** Reads the object that the scanner has shown. */
    void read(JsonScanner json) {
        Arrays.fill(spans, Span.ABSENT);
        finder.find(json, spans, 0);
        convert(json);
    }

    /** Reads a value that is no object as the only field. */
    void readAlone(JsonScanner json) {
        json.passWhole();
        Arrays.fill(spans, Span.ABSENT);
        spans[shape.members().get(0).slot()] = Span.of(json.scalarStart(), json.position(), Span.ANY);
        convert(json);
    }

    private void convert(JsonScanner json) {
        int end = json.position();
        int depth = json.depth();
        target.clear();
        fields.convertMembers(json, spans, 0);
        json.moveTo(end, depth);
    }
}
