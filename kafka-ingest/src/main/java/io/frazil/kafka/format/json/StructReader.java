package io.frazil.kafka.format.json;

import com.fasterxml.jackson.core.JsonToken;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import java.io.IOException;

/** Reads an object as a struct, by the rules for a record. One bad member makes the whole struct bad. */
final class StructReader implements ValueReader {
    private final FieldValues values;
    private final ObjectReader members;

    StructReader(SqlType type, JsonFormat format) {
        values = new FieldValues(type.fields(), field -> true);
        members = new ObjectReader(values, format);
    }

    @Override
    public void read(RecordParser parser, Cell out) throws IOException {
        parser.expect(JsonToken.START_OBJECT, "an object");
        members.read(parser);
        Bytes struct = out.startBytes();
        for (int index = 0; index < values.fields().size(); index++) {
            Field field = values.fields().get(index);
            String problem = values.problem(index);
            if (problem != null) {
                throw new SqlException(SqlState.DATA_EXCEPTION, "field \"" + field.name() + "\" " + problem);
            }
            RowForm.write(values.cell(index), field.type().isWord(), struct);
        }
    }
}
