package io.frazil.iceberg.parquet;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Writes the values of one field, at any depth, to the Parquet columns beneath it. */
abstract class ValueWriter {
    /** The definition level at which this field is not null. */
    final int level;

    private final boolean word;
    private final Cell value = new Cell();

    ValueWriter(SqlType type, SchemaNode node) {
        level = node.definitionLevel();
        word = type.isWord();
    }

    static ValueWriter of(SqlType type, SchemaNode node) {
        return switch (type.kind()) {
            case ARRAY -> new ListWriter(type, node);
            case STRUCT -> new StructWriter(type, node);
            default -> new LeafWriter(type, node);
        };
    }

    /** Reads one value in row form, and writes it. */
    final void copy(ByteReader in, int repetition) {
        RowForm.read(in, word, value);
        if (value.isNull()) {
            writeAbsent(repetition, level - 1);
        } else {
            write(value, repetition);
        }
    }

    abstract void write(Cell present, int repetition);

    /** Notes in every column beneath this field that the row is defined only down to {@code definition}. */
    abstract void writeAbsent(int repetition, int definition);

    abstract Stream<LeafWriter> leaves();

    /** Parquet's list: an optional group around a repeated group around the element. */
    private static final class ListWriter extends ValueWriter {
        private final ValueWriter element;
        private final int nextElement;
        private final ByteReader elements = new ByteReader();

        ListWriter(SqlType type, SchemaNode node) {
            super(type, node);
            element = ValueWriter.of(type.element(), node.child(0).child(0));
            nextElement = node.child(0).repetitionLevel();
        }

        @Override
        void write(Cell present, int repetition) {
            if (present.bytes().isEmpty()) {
                element.writeAbsent(repetition, level);
                return;
            }
            element.copy(elements.reset(present.bytes()), repetition);
            while (elements.hasRemaining()) {
                element.copy(elements, nextElement);
            }
        }

        @Override
        void writeAbsent(int repetition, int definition) {
            element.writeAbsent(repetition, definition);
        }

        @Override
        Stream<LeafWriter> leaves() {
            return element.leaves();
        }
    }

    private static final class StructWriter extends ValueWriter {
        private final ValueWriter[] fields;
        private final ByteReader values = new ByteReader();

        StructWriter(SqlType type, SchemaNode node) {
            super(type, node);
            fields = new ValueWriter[type.fields().size()];
            Arrays.setAll(fields, i -> ValueWriter.of(type.fields().get(i).type(), node.child(i)));
        }

        @Override
        void write(Cell present, int repetition) {
            values.reset(present.bytes());
            for (ValueWriter field : fields) {
                field.copy(values, repetition);
            }
        }

        @Override
        void writeAbsent(int repetition, int definition) {
            for (ValueWriter field : fields) {
                field.writeAbsent(repetition, definition);
            }
        }

        @Override
        Stream<LeafWriter> leaves() {
            return List.of(fields).stream().flatMap(ValueWriter::leaves);
        }
    }
}
