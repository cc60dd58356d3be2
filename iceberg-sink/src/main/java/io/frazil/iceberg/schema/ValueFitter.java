package io.frazil.iceberg.schema;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Timestamps;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.LongPredicate;

/** Makes values of one stored type into what Iceberg will hold. An instance serves one thread. */
@FunctionalInterface
interface ValueFitter {
    /** For the types whose every value is held as it is. */
    ValueFitter UNCHANGED = value -> {};

    /** Rounds a value that is not null in place, or refuses it and leaves it alone. */
    void fit(Cell value);

    static ValueFitter of(SqlType type) {
        return switch (type.kind()) {
            case NUMERIC -> numeric(type);
            case DATE -> word(Dates::isFinite, "an infinite date");
            case TIME -> word(time -> time < Timestamps.MICROS_PER_DAY, "the time 24:00:00");
            case TIMESTAMP, TIMESTAMPTZ -> word(Timestamps::isFinite, "an infinite timestamp");
            case ARRAY, STRUCT -> members(Field.types(type.fields()));
            default -> UNCHANGED;
        };
    }

    /** Also refuses a number whose truncation, which rounds down, is less than its type can hold. */
    default ValueFitter truncatable(SqlType type, int width) {
        if (type.kind() != TypeKind.NUMERIC) {
            return this;
        }
        BigInteger greatest = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
        BigInteger leastMultiple = greatest.mod(BigInteger.valueOf(width)).subtract(greatest);
        Decimal least = new Decimal().set(new BigDecimal(leastMultiple, type.scale()));
        Decimal decimal = new Decimal();
        return value -> {
            fit(value);
            if (decimal.read(value.bytes()).compare(least) < 0) {
                throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "a number below its lowest partition");
            }
        };
    }

    private static ValueFitter word(LongPredicate fits, String misfit) {
        return value -> {
            if (!fits.test(value.getLong())) {
                throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, misfit);
            }
        };
    }

    private static ValueFitter numeric(SqlType type) {
        Decimal decimal = new Decimal();
        int integerDigits = type.precision() - type.scale();
        String tooLarge = "a number too large for decimal(" + type.precision() + ", " + type.scale() + ")";
        return value -> {
            if (!decimal.read(value.bytes()).isFinite()) {
                throw new SqlException(
                        SqlState.NUMERIC_VALUE_OUT_OF_RANGE, decimal.isNaN() ? "a numeric NaN" : "an infinite numeric");
            }
            boolean rescaled = decimal.scale() != type.scale();
            if (decimal.round(type.scale()).signum() != 0 && decimal.integerDigits() > integerDigits) {
                throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, tooLarge);
            }
            if (rescaled) {
                decimal.write(value.startBytes());
            }
        };
    }

    /** Arrays and structs are both their members end to end; an array's one member type comes round again and again. */
    private static ValueFitter members(List<SqlType> types) {
        List<ValueFitter> fitters = types.stream().map(ValueFitter::of).toList();
        if (fitters.stream().allMatch(UNCHANGED::equals)) {
            return UNCHANGED;
        }
        ByteReader in = new ByteReader();
        Bytes out = new Bytes();
        Cell member = new Cell();
        return value -> {
            in.reset(value.bytes());
            out.clear();
            for (int i = 0; in.hasRemaining(); i = (i + 1) % types.size()) {
                boolean word = types.get(i).isWord();
                RowForm.read(in, word, member);
                if (!member.isNull()) {
                    fitters.get(i).fit(member);
                }
                RowForm.write(member, word, out);
            }
            value.startBytes().append(out);
        };
    }
}
