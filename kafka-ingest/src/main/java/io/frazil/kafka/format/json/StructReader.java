package io.frazil.kafka.format.json;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;

/** Reads an object as a struct, by the rules for a record. One bad member makes the whole struct bad. */
final class StructReader implements ValueReader {
    private final FieldValues values;
    private final ObjectReader members;
    private final boolean[] isWord;

    StructReader(SqlType type, JsonFormat format) {
        values = new FieldValues(type.fields(), field -> true);
        members = new ObjectReader(values, format);
        isWord = new boolean[type.fields().size()];
        for (int index = 0; index < isWord.length; index++) {
            isWord[index] = type.fields().get(index).type().isWord();
        }
    }

    @Override
    public void read(JsonScanner json, Cell out) {
        json.expect('{', "an object");
        members.read(json);
        Bytes struct = out.startBytes();
        for (int index = 0; index < isWord.length; index++) {
            String problem = values.problem(index);
            if (problem != null) {
                Field field = values.fields().get(index);
                throw new SqlException(SqlState.DATA_EXCEPTION, "field \"" + field.name() + "\" " + problem);
            }
            RowForm.write(values.cell(index), isWord[index], struct);
        }
    }
}
