package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import java.time.ZoneId;

/** Which text form each type has. */
final class TextForms {
    private TextForms() {}

    static TextForm of(SqlType type, ZoneId zone) {
        return switch (type.kind()) {
            case BOOLEAN -> new BooleanText();
            case INT2 -> new IntegerText(type, Short.MIN_VALUE);
            case INT4 -> new IntegerText(type, Integer.MIN_VALUE);
            case INT8 -> new IntegerText(type, Long.MIN_VALUE);
            case FLOAT4, FLOAT8 -> new FloatText(type);
            case NUMERIC -> new NumericText(type, new Decimal());
            case TEXT, VARCHAR, BPCHAR, NAME, CHAR, PG_NODE_TREE, ACLITEM, VOID, UNKNOWN -> new CharacterText(type);
            case BYTEA -> new ByteaText();
            case UUID -> new UuidText();
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new DateTimeText(type, zone);
            case INTERVAL -> new IntervalText(type);
            case JSONB -> new JsonbText();
            case JSON -> new VerbatimJson(new JsonbText());
            case OID, XID, REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE -> new OidText(type);
            case INT2VECTOR, OIDVECTOR -> new VectorText(type, zone);
            case ARRAY -> new ArrayText(type, zone);
            case STRUCT -> new StructText(type, zone);
        };
    }

    private record NumericText(SqlType type, Decimal number) implements TextForm {
        @Override
        public void format(Cell value, Bytes out) {
            number.read(value.bytes()).format(out);
        }

        @Override
        public void parse(byte[] text, int offset, int length, Cell out) {
            number.parse(text, offset, length).fit(type).write(out.startBytes());
        }
    }

    private record VerbatimJson(TextForm validator) implements TextForm {
        @Override
        public void format(Cell value, Bytes out) {
            out.append(value.bytes());
        }

        @Override
        public void parse(byte[] text, int offset, int length, Cell out) {
            validator.parse(text, offset, length, out);
            out.startBytes().append(text, offset, length);
        }
    }
}
