package io.frazil.kafka.format.json;

import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;

/** Reads a struct that is no member of an object, but an element of an array. */
final class StructReader implements ValueReader {
    private final FieldValues values;
    private final ObjectReader members;

    StructReader(SqlType type, ValueReaders choice) {
        values = new FieldValues(type.fields(), field -> true);
        members = new ObjectReader(values, choice);
    }

    @Override
    public void read(JsonScanner json, Cell out) {
        json.expect('{', "an object");
        members.read(json);
        values.toStruct(out);
    }
}
