package io.frazil.iceberg.parquet;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Utf8;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Reads scalars from one Parquet column, which may be narrower than its type if the file is older than a widening. */
final class LeafReader extends ValueReader {
    /** Values are pulled from the column, so nothing is ever pushed to this. */
    private static final PrimitiveConverter NO_CONVERTER = new PrimitiveConverter() {};

    private final SqlType type;
    private final ColumnReader column;
    private final PrimitiveTypeName physical;
    private final @Nullable TextForm fromText;
    private final Decimal decimal = new Decimal();
    private final Bytes scratch = new Bytes();

    LeafReader(SqlType type, SchemaNode node, PageReadStore pages) {
        super(type, node.definitionLevel(), new ColumnReader[] {
            new ColumnReaderImpl(node.column(), pages.getPageReader(node.column()), NO_CONVERTER, null)
        });
        this.type = type;
        column = columns[0];
        physical = node.type().asPrimitiveType().getPrimitiveTypeName();
        fromText = LeafWriter.isStoredAsText(type) ? TextForm.of(type, ZoneOffset.UTC) : null;
    }

    @Override
    void read(Cell target) {
        switch (physical) {
            case BOOLEAN -> target.setBoolean(column.getBoolean());
            case INT32 -> setInteger(column.getInteger(), target);
            case INT64 -> setInteger(column.getLong(), target);
            case FLOAT -> target.setDouble(column.getFloat());
            case DOUBLE -> target.setDouble(column.getDouble());
            case BINARY, FIXED_LEN_BYTE_ARRAY -> readBytes(target);
            case INT96 -> throw SqlException.unsupported("a Parquet column of type INT96");
        }
        column.consume();
    }

    private void setInteger(long integer, Cell target) {
        if (type.kind() == TypeKind.NUMERIC) {
            decimal.set(integer, type.scale()).write(target.startBytes());
        } else {
            target.setLong(integer);
        }
    }

    private void readBytes(Cell target) {
        if (type.kind() == TypeKind.NUMERIC) {
            setWideDecimal(copyValue(scratch.clear()), target);
        } else if (fromText != null) {
            copyValue(scratch.clear());
            fromText.parse(scratch.array(), 0, scratch.length(), target);
        } else {
            Bytes bytes = copyValue(target.startBytes());
            if (type.kind().isCharacter()) {
                Utf8.validate(bytes.array(), 0, bytes.length()); // another engine may have written it
            }
        }
    }

    private Bytes copyValue(Bytes target) {
        ByteBuffer value = column.getBinary().toByteBuffer();
        int length = value.remaining();
        int start = target.extend(length);
        value.get(value.position(), target.array(), start, length);
        return target;
    }

    private void setWideDecimal(Bytes unscaled, Cell target) {
        byte[] array = unscaled.array();
        int low = unscaled.length() - Long.BYTES;
        boolean fitsLong = low >= 0;
        for (int i = 0; i < low; i++) {
            fitsLong &= array[i] == array[low] >> 7;
        }
        if (fitsLong) {
            setInteger(Bytes.longAt(array, low), target);
        } else {
            decimal.set(new BigDecimal(new BigInteger(array, 0, unscaled.length()), type.scale()))
                    .write(target.startBytes());
        }
    }
}
