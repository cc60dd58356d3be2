package io.frazil.core.form;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Interval;
import io.frazil.core.value.JsonbWriter;
import io.frazil.core.value.Timestamps;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Types and values of every kind, drawn so that edges and near-equal values are common. */
public final class RandomValues {
    private static final List<TypeKind> SCALARS = Arrays.stream(TypeKind.values())
            .filter(kind -> kind.compareTo(TypeKind.JSONB) <= 0 && kind != TypeKind.BPCHAR)
            .toList();
    private static final List<String> PIECES =
            List.of("a", "b", " ", "\"", "\\", ",", "{", ")", "NULL", "\n", "\u0001", "é", "\uffff", "😀");
    private static final List<Double> SPECIAL_FLOATS = List.of(
            0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.parseDouble("1e23"), 0.1);

    private final Random random;

    public RandomValues(long seed) {
        random = new Random(seed);
    }

    public SqlType type() {
        return type(2);
    }

    /** A value that is null one time in eight. */
    public Cell nullable(SqlType type) {
        return random.nextInt(8) == 0 ? new Cell() : value(type);
    }

    public Cell value(SqlType type) {
        Cell cell = new Cell();
        switch (type.kind()) {
            case BOOLEAN -> cell.setBoolean(random.nextBoolean());
            case INT2 -> cell.setLong((short) integer());
            case INT4 -> cell.setLong(integer() << 32 >> 32);
            case INT8 -> cell.setLong(integer());
            case FLOAT4 ->
                cell.setDouble(random.nextBoolean() ? Float.intBitsToFloat(random.nextInt()) : (float) real());
            case FLOAT8 -> cell.setDouble(random.nextBoolean() ? Double.longBitsToDouble(random.nextLong()) : real());
            case NUMERIC -> decimal().write(cell.startBytes());
            case TEXT, VARCHAR, UNKNOWN -> cell.startBytes().append(text());
            case BYTEA -> bytes(random.nextInt(4), cell.startBytes());
            case UUID -> bytes(16, cell.startBytes());
            case DATE -> cell.setLong(moment(Dates.MIN, Dates.MAX));
            case TIME -> cell.setLong(random.nextLong(Timestamps.MICROS_PER_DAY + 1));
            case TIMESTAMP, TIMESTAMPTZ -> cell.setLong(moment(Timestamps.MIN, Timestamps.MAX));
            case INTERVAL ->
                new Interval()
                        .set((short) integer(), (short) integer(), integer() / 2)
                        .write(cell.startBytes());
            case JSONB -> json(new JsonbWriter(), 3).finish(cell.startBytes());
            case ARRAY, STRUCT -> members(type, cell.startBytes());
            default -> throw new IllegalArgumentException("no random values of " + type);
        }
        return cell;
    }

    public BigDecimal finiteDecimal() {
        BigInteger unscaled = random.nextInt(5) == 0
                ? new BigInteger(random.nextInt(60, 130), random).multiply(BigInteger.valueOf(random.nextInt(-1, 2)))
                : BigInteger.valueOf(integer());
        return new BigDecimal(unscaled, random.nextInt(30) == 0 ? random.nextInt(300) : random.nextInt(6));
    }

    private SqlType type(int depth) {
        int choice = depth == 0 ? 2 : random.nextInt(8);
        if (choice == 0) {
            SqlType element = type(depth - 1);
            return element.kind() == TypeKind.ARRAY ? element : SqlType.arrayOf(element);
        }
        return choice == 1
                ? SqlType.structOf(IntStream.range(0, random.nextInt(1, 4))
                        .mapToObj(i -> new Field("f" + i, type(depth - 1)))
                        .toList())
                : SqlType.of(pick(SCALARS));
    }

    /** Of any magnitude, and often next to a power of two. */
    private long integer() {
        long value = random.nextBoolean() ? random.nextLong() >> random.nextInt(64) : 1L << random.nextInt(64);
        return (random.nextBoolean() ? value : -value) + random.nextInt(-1, 2);
    }

    private double real() {
        return random.nextInt(3) == 0 ? pick(SPECIAL_FLOATS) : (double) integer() / 100;
    }

    private long moment(long least, long greatest) {
        return switch (random.nextInt(6)) {
            case 0 -> pick(List.of(Long.MIN_VALUE, Long.MAX_VALUE, least, greatest));
            case 1 -> random.nextLong(least, greatest);
            default -> random.nextLong(least / 50, -least / 50);
        };
    }

    private Decimal decimal() {
        return switch (random.nextInt(20)) {
            case 0 -> new Decimal().setNaN();
            case 1 -> new Decimal().setInfinity(random.nextInt(-1, 1));
            case 2, 3, 4, 5 -> new Decimal().set(random.nextInt(-2, 3)).round(random.nextInt(25));
            default -> new Decimal().set(finiteDecimal());
        };
    }

    private Bytes text() {
        Bytes text = new Bytes();
        for (int count = random.nextInt(4); count > 0; count--) {
            text.appendUtf8(pick(PIECES).repeat(random.nextInt(40) == 0 ? 200 : 1));
        }
        return text;
    }

    private void bytes(int count, Bytes out) {
        for (int i = 0; i < count; i++) {
            out.appendByte(random.nextInt(-1, 2));
        }
    }

    private void members(SqlType type, Bytes out) {
        boolean array = type.kind() == TypeKind.ARRAY;
        int count = array ? random.nextInt(4) : type.fields().size();
        for (int i = 0; i < count; i++) {
            SqlType member = type.fields().get(array ? 0 : i).type();
            RowForm.write(nullable(member), member.isWord(), out);
        }
    }

    private JsonbWriter json(JsonbWriter writer, int depth) {
        int choice = random.nextInt(depth == 0 ? 4 : 7);
        if (choice < 4) {
            return switch (choice) {
                case 0 -> writer.addNull();
                case 1 -> writer.addBoolean(random.nextBoolean());
                case 2 -> writer.addNumber(new Decimal().set(finiteDecimal()));
                default -> writer.addString(text());
            };
        }
        writer.start(choice > 4);
        for (int count = random.nextInt(5); count > 0; count--) {
            json(choice > 4 ? writer.addString(text()) : writer, depth - 1);
        }
        return writer.end();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
