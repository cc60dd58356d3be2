package io.frazil.iceberg.decode;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of one field, at any depth, from the Parquet columns beneath it in one row group. */
abstract class FieldReader {
    /** Nested values are added in small steps, so that a batch of large ones is handed on before it has many. */
    private static final int STEP_ROWS = 64;

    final LeafColumn[] leaves;

    /** The definition level at which this field is not null. */
    final int level;

    private final boolean word;
    private final Cell value = new Cell();

    private FieldReader(boolean word, int level, LeafColumn... leaves) {
        this.word = word;
        this.level = level;
        this.leaves = leaves;
    }

    /** How many rows of a top-level field can be appended at once. */
    int ready() {
        return STEP_ROWS;
    }

    /** Appends rows of a top-level field that are {@link #ready}. */
    void appendTo(Column column, int rows) {
        for (int row = 0; row < rows; row++) {
            column.append(next());
        }
    }

    /** Reads a value that is not null, and moves every leaf past it. */
    abstract void read(Cell target);

    final Cell next() {
        if (leaves.length == 0 || leaves[0].definition() >= level) {
            read(value);
            return value;
        }
        skipAbsent();
        return value.setNull();
    }

    final void appendNext(Bytes rowForm) {
        RowForm.write(next(), word, rowForm);
    }

    /** Moves past a null or an empty list, which takes one slot in every leaf. */
    final void skipAbsent() {
        for (LeafColumn leaf : leaves) {
            leaf.skip();
        }
    }

    /** A field that has the same value in the whole file, and takes no column. */
    static final class Constant extends FieldReader {
        private final Cell constant;

        Constant(boolean word, Cell constant) {
            super(word, 0);
            this.constant = constant;
        }

        @Override
        int ready() {
            return constant.bytes().length() > LeafColumn.MOST_VALUES ? STEP_ROWS : LeafColumn.MOST_VALUES;
        }

        @Override
        void read(Cell target) {
            target.set(constant);
        }
    }

    /** A field that is one column. */
    static final class Scalar extends FieldReader {
        Scalar(boolean word, int level, LeafColumn leaf) {
            super(word, level, leaf);
        }

        @Override
        int ready() {
            return leaves[0].ready();
        }

        @Override
        void appendTo(Column column, int rows) {
            leaves[0].appendTo(column, rows);
        }

        @Override
        void read(Cell target) {
            leaves[0].read(target);
        }
    }

    /** A list, or a map as the list of its entries. */
    static final class Elements extends FieldReader {
        private final FileField repeated;
        private final FieldReader element;

        Elements(int level, FileField repeated, FieldReader element) {
            super(false, level, element.leaves);
            this.repeated = repeated;
            this.element = element;
        }

        @Override
        void read(Cell target) {
            Bytes elements = target.startBytes();
            if (leaves[0].definition() < repeated.definitionLevel()) {
                skipAbsent();
                return;
            }
            do {
                element.appendNext(elements);
            } while (leaves[0].repetition() == repeated.repetitionLevel());
        }
    }

    /** A struct. If none of its members is in the file, another leaf, the witness, tells where it is null. */
    static final class Members extends FieldReader {
        private final FieldReader[] members;
        private final @Nullable LeafColumn witness;
        private final int repetitionLevel;

        Members(FileField field, List<FieldReader> members, @Nullable LeafColumn witness) {
            super(
                    false,
                    field.definitionLevel(),
                    witness != null
                            ? new LeafColumn[] {witness}
                            : members.stream()
                                    .flatMap(member -> List.of(member.leaves).stream())
                                    .toArray(LeafColumn[]::new));
            this.members = members.toArray(FieldReader[]::new);
            this.witness = witness;
            repetitionLevel = field.repetitionLevel();
        }

        @Override
        void read(Cell target) {
            Bytes values = target.startBytes();
            for (FieldReader member : members) {
                member.appendNext(values);
            }
            if (witness != null) {
                do {
                    witness.skip();
                } while (witness.repetition() > repetitionLevel);
            }
        }
    }
}
