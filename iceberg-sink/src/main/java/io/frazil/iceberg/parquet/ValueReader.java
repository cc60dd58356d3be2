package io.frazil.iceberg.parquet;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.page.PageReadStore;

/** Reads the values of one field, at any depth, from the Parquet columns beneath it in one row group. */
abstract class ValueReader {
    private static final ColumnReader[] NO_COLUMNS = {};

    /** The definition level at which this field is not null. */
    final int level;

    final ColumnReader[] columns;
    private final boolean word;
    private final Cell value = new Cell();

    ValueReader(SqlType type, int level, ColumnReader[] columns) {
        this.level = level;
        this.columns = columns;
        word = type.isWord();
    }

    /** A reader of {@code field}, which is a child of {@code parent} unless the file is older than the field. */
    static ValueReader of(SqlType type, NestedField field, SchemaNode parent, PageReadStore pages) {
        return parent.childWithId(field.fieldId())
                .map(node -> switch (type.kind()) {
                    case ARRAY -> list(type, field, node, pages);
                    case STRUCT -> struct(type, field, node, pages);
                    default -> new LeafReader(type, node, pages);
                })
                .orElseGet(() -> new StructReader(type, 0, List.of(), NO_COLUMNS));
    }

    /** The next value, which is valid until the next call. */
    final Cell next() {
        if (columns.length > 0 && columns[0].getCurrentDefinitionLevel() >= level) {
            read(value);
            return value;
        }
        skipAbsent();
        return value.setNull();
    }

    /** Reads a value that is not null, and moves every column past it. */
    abstract void read(Cell target);

    /** Moves past a null or an empty list, which takes one slot in every column. */
    final void skipAbsent() {
        for (ColumnReader column : columns) {
            column.consume();
        }
    }

    final void appendNext(Bytes rowForm) {
        RowForm.write(next(), word, rowForm);
    }

    private static ValueReader list(SqlType type, NestedField field, SchemaNode node, PageReadStore pages) {
        SchemaNode repeated = node.child(0);
        ValueReader element =
                of(type.element(), field.type().asListType().fields().get(0), repeated, pages);
        return new ListReader(type, node.definitionLevel(), repeated.repetitionLevel(), element);
    }

    private static ValueReader struct(SqlType type, NestedField field, SchemaNode node, PageReadStore pages) {
        List<ValueReader> fields = new ArrayList<>();
        List<ColumnReader> columns = new ArrayList<>();
        for (NestedField member : field.type().asStructType().fields()) {
            ValueReader reader = of(type.fields().get(fields.size()).type(), member, node, pages);
            fields.add(reader);
            columns.addAll(List.of(reader.columns));
        }
        return new StructReader(type, node.definitionLevel(), fields, columns.toArray(NO_COLUMNS));
    }

    private static final class ListReader extends ValueReader {
        private final int nextElement;
        private final ValueReader element;

        ListReader(SqlType type, int level, int nextElement, ValueReader element) {
            super(type, level, element.columns);
            this.nextElement = nextElement;
            this.element = element;
        }

        @Override
        void read(Cell target) {
            Bytes elements = target.startBytes();
            if (columns[0].getCurrentDefinitionLevel() == level) {
                skipAbsent();
                return;
            }
            do {
                element.appendNext(elements);
            } while (columns[0].getCurrentRepetitionLevel() == nextElement);
        }
    }

    private static final class StructReader extends ValueReader {
        private final ValueReader[] fields;

        StructReader(SqlType type, int level, List<ValueReader> fields, ColumnReader[] columns) {
            super(type, level, columns);
            this.fields = fields.toArray(ValueReader[]::new);
        }

        @Override
        void read(Cell target) {
            Bytes values = target.startBytes();
            for (ValueReader field : fields) {
                field.appendNext(values);
            }
        }
    }
}
