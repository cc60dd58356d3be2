package io.frazil.kafka.format.bytes;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ENCODE BYTES}: the whole value fills one column. */
public final class BytesFormat implements Format {
    private BytesFormat() {}

    public static BytesFormat of(Options options) {
        options.check(List.of(), List.of());
        return new BytesFormat();
    }

    @Override
    public void check(List<Field> fields) {
        if (fields.size() != 1
                || !(isText(fields.get(0)) || fields.get(0).type().equals(SqlType.BYTEA))) {
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION, "ENCODE BYTES needs exactly one column, of type bytea or text");
        }
    }

    @Override
    public Decoder newDecoder(FieldValues target, SchemaCursor schemas) {
        boolean isText = isText(target.fields().get(0));
        boolean isWanted = target.isWanted(0);
        TextForm jsonb = TextForm.of(SqlType.JSONB, ZoneOffset.UTC);
        return new Decoder() {
            @Override
            public @Nullable String decode(byte[] value, int start, int length) {
                if (isWanted) {
                    target.cell(0).startBytes().append(value, start, length);
                    target.setProblem(0, isText ? whyNotText(value, start, length) : null);
                }
                return null;
            }

            @Override
            public void decodeWhole(byte[] value, int start, int length, Cell out) {
                Utf8.validate(value, start, length);
                jsonb.parse(value, start, length, out);
            }
        };
    }

    private static boolean isText(Field field) {
        return field.type().equals(SqlType.TEXT) || field.type().equals(SqlType.VARCHAR);
    }

    private static @Nullable String whyNotText(byte[] value, int start, int length) {
        try {
            Utf8.validate(value, start, length);
            return null;
        } catch (SqlException e) {
            return FieldValues.describe("the record's value", e);
        }
    }
}
