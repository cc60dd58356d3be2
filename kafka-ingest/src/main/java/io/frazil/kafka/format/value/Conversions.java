package io.frazil.kafka.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.JsonEncoder;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.JsonbWriter;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.Utf8;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Which type of a schema converts to which declared type, and how. Most go through their text. */
final class Conversions {
    enum Family {
        INTEGER,
        FRACTION,
        TEXT,
        BYTES,
        TIMESTAMP,
        JSON,
        COMPOSITE,
        OTHER;

        static Family of(SqlType type) {
            return switch (type.kind()) {
                case INT2, INT4, INT8 -> INTEGER;
                case FLOAT4, FLOAT8, NUMERIC -> FRACTION;
                case TEXT, VARCHAR, BPCHAR -> TEXT;
                case BYTEA -> BYTES;
                case TIMESTAMP, TIMESTAMPTZ -> TIMESTAMP;
                case JSONB, JSON -> JSON;
                case ARRAY, STRUCT -> COMPOSITE;
                default -> OTHER;
            };
        }

        boolean isNumber() {
            return this == INTEGER || this == FRACTION;
        }
    }

    static final Conversion TO_TEXT =
            value -> Utf8.validate(value.bytes().array(), 0, value.bytes().length());

    private Conversions() {}

    /** Null if no value of the one scalar type converts to the other. */
    static @Nullable Conversion between(SqlType from, SqlType to, EpochUnit unit) {
        Family source = Family.of(from);
        Family target = Family.of(to);
        if (from.equals(to) || (!to.hasPrecision() && isSameValue(from, to))) {
            return Conversion.NONE;
        }
        if (target == Family.COMPOSITE) {
            return null;
        }
        if (target == Family.JSON) {
            return toJson(from, to);
        }
        if (source == Family.BYTES) {
            return target == Family.TEXT ? both(TO_TEXT, throughText(SqlType.TEXT, TextParser.of(to, unit))) : null;
        }
        if (source == Family.INTEGER && target == Family.INTEGER) {
            WholeNumbers numbers = new WholeNumbers(to);
            return value -> numbers.check(value.getLong());
        }
        if (from.kind() == TypeKind.NUMERIC && to.kind() == TypeKind.NUMERIC) {
            return withoutRounding(to);
        }
        if (source == Family.TIMESTAMP && target == Family.TIMESTAMP) {
            return value -> value.setLong(Timestamps.round(value.getLong(), to.precision()));
        }
        if (source.isNumber() && (target == Family.TIMESTAMP || to.kind() == TypeKind.DATE)) {
            TimeParser times = new TimeParser(to, unit);
            return throughText(from, (text, start, length, out) -> times.parse(text, start, length, true, out));
        }
        boolean keepsMeaning = source == Family.TEXT
                || target == Family.TEXT
                || from.kind() == to.kind()
                || (source.isNumber() && target.isNumber())
                || (source == Family.INTEGER && to.kind() == TypeKind.BOOLEAN)
                || (from.kind() == TypeKind.DATE && target == Family.TIMESTAMP);
        if (from.kind() == TypeKind.BOOLEAN && target == Family.TEXT) {
            TextParser parser = TextParser.of(to, unit);
            byte[][] words = {"false".getBytes(UTF_8), "true".getBytes(UTF_8)};
            return value -> parser.parse(words[(int) value.getLong()], 0, words[(int) value.getLong()].length, value);
        }
        return keepsMeaning ? throughText(from, TextParser.of(to, unit)) : null;
    }

    static Conversion throughText(SqlType from, TextParser parser) {
        TextForm form = TextForm.of(from, ZoneOffset.UTC);
        Bytes text = new Bytes();
        return value -> {
            form.format(value, text.clear());
            parser.parse(text.array(), 0, text.length(), value);
        };
    }

    private static boolean isSameValue(SqlType from, SqlType to) {
        return from.kind() == to.kind()
                || (from.kind() == TypeKind.TEXT && to.kind() == TypeKind.VARCHAR)
                || (from.kind() == TypeKind.FLOAT4 && to.kind() == TypeKind.FLOAT8)
                || (Family.of(from) == Family.INTEGER && to.kind() == TypeKind.INT8);
    }

    private static Conversion toJson(SqlType from, SqlType to) {
        JsonEncoder json = new JsonEncoder(from, ZoneOffset.UTC);
        JsonbWriter writer = new JsonbWriter();
        Conversion toJsonb = value -> {
            json.add(value, writer.reset());
            writer.finish(value.startBytes());
        };
        return to.kind() == TypeKind.JSONB
                ? toJsonb
                : both(toJsonb, throughText(SqlType.JSONB, TextForm.of(SqlType.TEXT, ZoneOffset.UTC)::parse));
    }

    private static Conversion withoutRounding(SqlType to) {
        Decimal exact = new Decimal();
        Decimal fitted = new Decimal();
        return value -> {
            if (fitted.set(exact.read(value.bytes())).fit(to).compare(exact) != 0) {
                throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, to + " would round " + exact);
            }
            fitted.write(value.startBytes());
        };
    }

    private static Conversion both(Conversion first, Conversion second) {
        return value -> {
            first.apply(value);
            second.apply(value);
        };
    }
}
