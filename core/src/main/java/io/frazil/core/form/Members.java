package io.frazil.core.form;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import java.util.List;
import java.util.function.Function;

/**
 * A cursor over the elements of an array or the fields of a struct, each with its form.
 *
 * @param <F> the kind of form
 */
final class Members<F> {
    private final SqlType type;
    private final boolean array;
    private final List<F> forms;
    private final ByteReader in = new ByteReader();
    private final Cell value = new Cell();
    private int index;

    Members(SqlType type, Function<SqlType, F> formOfType) {
        this.type = type;
        this.array = type.kind() == TypeKind.ARRAY;
        this.forms = type.fields().stream()
                .map(field -> formOfType.apply(field.type()))
                .toList();
    }

    /** Starts to read the members of {@code stored}. */
    void reset(Bytes stored) {
        in.reset(stored);
        index = -1;
    }

    /** Reads the next member into {@link #value}, if there is one. */
    boolean next() {
        index++;
        if (array ? !in.hasRemaining() : index == forms.size()) {
            return false;
        }
        RowForm.read(in, type().isWord(), value);
        return true;
    }

    /** Starts at a member that is to be written: fill {@link #value}, then {@link #appendTo}. */
    void moveTo(int newIndex) {
        index = newIndex;
    }

    void appendTo(Bytes stored) {
        RowForm.write(value, type().isWord(), stored);
    }

    /** The number of fields of a struct. */
    int fieldCount() {
        return forms.size();
    }

    int index() {
        return index;
    }

    Cell value() {
        return value;
    }

    SqlType type() {
        return type.fields().get(array ? 0 : index).type();
    }

    F form() {
        return forms.get(array ? 0 : index);
    }
}
