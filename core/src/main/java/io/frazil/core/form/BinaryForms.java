package io.frazil.core.form;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Characters;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Interval;
import io.frazil.core.value.NamedOid;
import io.frazil.core.value.Timestamps;
import java.time.ZoneOffset;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;

/** Which binary form each type has, and those that are short enough to spell out here. */
final class BinaryForms {
    private static final int JSONB_VERSION = 1;

    private BinaryForms() {}

    static BinaryForm of(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> new Word(1, word -> word, sent -> sent == 0 ? 0 : 1);
            case INT2 -> new Word(2, word -> word, sent -> sent);
            case INT4 -> new Word(4, word -> word, sent -> sent);
            case INT8 -> new Word(8, word -> word, sent -> sent);
            case FLOAT4 ->
                new Word(
                        4,
                        word -> Float.floatToIntBits((float) Double.longBitsToDouble(word)),
                        sent -> Double.doubleToLongBits(Float.intBitsToFloat((int) sent)));
            case FLOAT8 -> new Word(8, word -> word, sent -> Double.doubleToLongBits(Double.longBitsToDouble(sent)));
            case DATE -> new Word(4, BinaryForms::sendDate, BinaryForms::receiveDate);
            case TIME -> new Word(8, word -> word, sent -> receiveTime(sent, type.precision()));
            case TIMESTAMP, TIMESTAMPTZ ->
                new Word(8, BinaryForms::sendTimestamp, sent -> receiveTimestamp(sent, type.precision()));
            case NUMERIC -> framed(new NumericBinary(type));
            case TEXT, VARCHAR, BPCHAR, NAME, JSON, PG_NODE_TREE, ACLITEM, VOID, UNKNOWN ->
                characters(TextForm.of(type, ZoneOffset.UTC));
            case CHAR -> singleBytes();
            case OID, XID -> new Word(4, word -> word, sent -> Integer.toUnsignedLong((int) sent));
            case REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE -> namedOids();
            case BYTEA -> verbatim(-1);
            case UUID -> verbatim(UuidText.LENGTH);
            case INTERVAL -> intervals(type.precision());
            case JSONB -> json(new JsonbText());
            case ARRAY, STRUCT, INT2VECTOR, OIDVECTOR -> framed(new CompositeBinary(type));
        };
    }

    /** A form that reads from a cursor. Reading past the end, or not up to it, is the client's error. */
    interface Layout {
        void send(Cell value, Bytes out);

        void receive(ByteReader in, Cell out);
    }

    /** Moves past {@code count} bytes that a client must have sent, and returns their offset. */
    static int take(ByteReader in, int count) {
        if (count < 0 || count > in.remaining()) {
            throw tooShort();
        }
        return in.skip(count);
    }

    /** Reads a signed number of {@code width} bytes. */
    static long takeNumber(ByteReader in, int width) {
        return signed(in.array(), take(in, width), width);
    }

    static SqlException malformed(String message) {
        return new SqlException(SqlState.INVALID_BINARY_REPRESENTATION, message);
    }

    private static SqlException tooShort() {
        return new SqlException(SqlState.PROTOCOL_VIOLATION, "insufficient data left in message");
    }

    private static SqlException tooLong() {
        return malformed("incorrect binary data format");
    }

    private static long signed(byte[] source, int offset, int width) {
        long value = source[offset];
        for (int i = 1; i < width; i++) {
            value = (value << 8) | (source[offset + i] & 0xff);
        }
        return value;
    }

    private static BinaryForm framed(Layout layout) {
        return new Framed(layout::send, layout::receive, new ByteReader());
    }

    private static BinaryForm characters(TextForm text) {
        return new Framed(text::format, (in, out) -> parseRest(text, in, out), new ByteReader());
    }

    private static BinaryForm singleBytes() {
        return new Framed(
                (value, out) -> out.appendByte(Characters.byteOf(value.bytes())),
                (in, out) -> Characters.spellByte((byte) takeNumber(in, 1), out.startBytes()),
                new ByteReader());
    }

    private static BinaryForm namedOids() {
        return new Framed(
                (value, out) -> out.appendInt((int) NamedOid.oid(value.bytes())),
                (in, out) -> NamedOid.writeUnnamed(Integer.toUnsignedLong((int) takeNumber(in, 4)), out.startBytes()),
                new ByteReader());
    }

    private static BinaryForm json(TextForm text) {
        return new Framed(
                (value, out) -> text.format(value, out.appendByte(JSONB_VERSION)),
                (in, out) -> {
                    long version = takeNumber(in, 1);
                    if (version != JSONB_VERSION) {
                        throw malformed("unsupported jsonb version number " + version);
                    }
                    parseRest(text, in, out);
                },
                new ByteReader());
    }

    private static void parseRest(TextForm text, ByteReader in, Cell out) {
        int length = in.remaining();
        text.parse(in.array(), in.skip(length), length, out);
    }

    /** Bytes as they are stored: so many, or any number if {@code length} is negative. */
    private static BinaryForm verbatim(int length) {
        return new Framed(
                (value, out) -> out.append(value.bytes()),
                (in, out) -> {
                    int count = length < 0 ? in.remaining() : length;
                    out.startBytes().append(in.array(), take(in, count), count);
                },
                new ByteReader());
    }

    private static BinaryForm intervals(int precision) {
        Interval interval = new Interval();
        return new Framed(
                (value, out) -> out.appendLong(interval.read(value.bytes()).micros())
                        .appendInt(interval.days())
                        .appendInt(interval.months()),
                (in, out) -> {
                    long micros = takeNumber(in, 8);
                    long days = takeNumber(in, 4);
                    interval.set(takeNumber(in, 4), days, micros)
                            .round(precision)
                            .write(out.startBytes());
                },
                new ByteReader());
    }

    private static long sendDate(long date) {
        return Dates.isFinite(date) ? date - Dates.POSTGRES_EPOCH : date < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
    }

    private static long receiveDate(long sent) {
        if (sent == Integer.MIN_VALUE || sent == Integer.MAX_VALUE) {
            return sent < 0 ? Dates.NEGATIVE_INFINITY : Dates.POSITIVE_INFINITY;
        }
        return Dates.check(sent + Dates.POSTGRES_EPOCH);
    }

    private static long receiveTime(long sent, int precision) {
        if (sent < 0 || sent > Timestamps.MICROS_PER_DAY) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "time out of range");
        }
        return Timestamps.roundMicros(sent, precision);
    }

    private static long sendTimestamp(long timestamp) {
        return Timestamps.isFinite(timestamp) ? timestamp - Timestamps.POSTGRES_EPOCH : timestamp;
    }

    private static long receiveTimestamp(long sent, int precision) {
        return Timestamps.round(Timestamps.add(sent, Timestamps.POSTGRES_EPOCH), precision);
    }

    /** A word that travels as a signed number of {@code width} bytes. */
    private record Word(int width, LongUnaryOperator toSent, LongUnaryOperator fromSent) implements BinaryForm {
        @Override
        public void send(Cell value, Bytes out) {
            out.appendLong(toSent.applyAsLong(value.getLong()) << (64 - 8 * width));
            out.truncate(out.length() - Long.BYTES + width);
        }

        @Override
        public void receive(byte[] source, int offset, int length, Cell out) {
            if (length != width) {
                throw length < width ? tooShort() : tooLong();
            }
            out.setLong(fromSent.applyAsLong(signed(source, offset, width)));
        }
    }

    private record Framed(BiConsumer<Cell, Bytes> sender, BiConsumer<ByteReader, Cell> receiver, ByteReader in)
            implements BinaryForm {
        @Override
        public void send(Cell value, Bytes out) {
            sender.accept(value, out);
        }

        @Override
        public void receive(byte[] source, int offset, int length, Cell out) {
            receiver.accept(in.reset(source, offset, length), out);
            if (in.hasRemaining()) {
                throw tooLong();
            }
        }
    }
}
