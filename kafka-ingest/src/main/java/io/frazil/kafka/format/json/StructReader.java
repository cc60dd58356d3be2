package io.frazil.kafka.format.json;

import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;

/** Reads an object as a struct, by the rules for a record. One bad member makes the whole struct bad. */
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
