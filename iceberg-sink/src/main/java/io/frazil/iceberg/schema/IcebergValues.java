package io.frazil.iceberg.schema;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Utf8;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** The SQL values of single values in Iceberg's metadata, such as defaults and partition values. */
public final class IcebergValues {
    private IcebergValues() {}

    /** A value of Iceberg's type {@code stored}, in the form that Iceberg's library holds it in, as {@code type}. */
    public static Cell toCell(@Nullable Object value, Type stored, SqlType type) {
        Cell cell = new Cell();
        if (value == null) {
            return cell;
        }
        switch (stored.typeId()) {
            case BOOLEAN -> cell.setBoolean((Boolean) value);
            case INTEGER, LONG, DATE, TIME, TIMESTAMP -> cell.setLong(((Number) value).longValue());
            case TIMESTAMP_NANO -> cell.setLong(Math.floorDiv(((Number) value).longValue(), 1000));
            case FLOAT, DOUBLE -> cell.setDouble(((Number) value).doubleValue());
            case DECIMAL -> new Decimal().set((BigDecimal) value).write(cell.startBytes());
            case STRING -> {
                Bytes text = Bytes.ofUtf8(value.toString());
                Utf8.validate(text.array(), 0, text.length());
                TextForm.of(type, ZoneOffset.UTC).parse(text.array(), 0, text.length(), cell);
            }
            case UUID, FIXED, BINARY, GEOMETRY, GEOGRAPHY -> cell.startBytes().append(bytes(value));
            case STRUCT -> {
                // The default of a struct is made of those of its members.
                Bytes members = cell.startBytes();
                for (int i = 0; i < type.fields().size(); i++) {
                    NestedField member = stored.asStructType().fields().get(i);
                    SqlType memberType = type.fields().get(i).type();
                    RowForm.write(
                            toCell(member.initialDefault(), member.type(), memberType), memberType.isWord(), members);
                }
            }
            default -> throw SqlException.unsupported("a default value of Iceberg's type " + stored);
        }
        return cell;
    }

    /** A scalar of a stored type, which is not null, in the form that Iceberg's library holds it in. */
    public static Object fromCell(Cell value, SqlType type, Type stored) {
        return switch (stored.typeId()) {
            case BOOLEAN -> value.getBoolean();
            case INTEGER, DATE -> (int) value.getLong();
            case LONG, TIME, TIMESTAMP -> value.getLong();
            case FLOAT -> (float) value.getDouble();
            case DOUBLE -> value.getDouble();
            case DECIMAL -> new Decimal().read(value.bytes()).toBigDecimal();
            case STRING -> {
                Bytes text = value.bytes();
                if (StoredTypes.isStoredAsText(type)) {
                    text = new Bytes();
                    TextForm.of(type, ZoneOffset.UTC).format(value, text);
                }
                yield text.toString();
            }
            case UUID -> UUIDUtil.convert(value.bytes().toArray());
            case BINARY -> ByteBuffer.wrap(value.bytes().toArray());
            default -> throw new IllegalArgumentException(stored + " is not the twin of a scalar type");
        };
    }

    private static byte[] bytes(Object value) {
        if (value instanceof UUID uuid) {
            return UUIDUtil.convert(uuid);
        }
        return value instanceof ByteBuffer buffer ? ByteBuffers.toByteArray(buffer) : (byte[]) value;
    }
}
