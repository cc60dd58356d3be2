package io.frazil.functions.aggregate;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Resolution;
import io.frazil.functions.library.Library;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;

/** One group of an accumulator, fed with values as text. */
final class OneGroup implements AutoCloseable {
    private static final int GROUP_COUNT = 3;

    private final RootAllocator allocator = new RootAllocator();
    private final Workspace workspace = new Workspace(allocator);
    private final Resolution resolution;
    private final Column[] columns;
    private Accumulator accumulator;
    private int group;

    OneGroup(String function, SqlType... types) {
        resolution = Library.registry().resolveFunction(function, List.of(types));
        columns = resolution.argumentTypes().stream().map(workspace::newColumn).toArray(Column[]::new);
        accumulator = newAccumulator();
    }

    /** Adds a row, in which "null" is null. */
    OneGroup add(long weight, String... values) {
        for (int i = 0; i < columns.length; i++) {
            SqlType type = columns[i].type();
            columns[i].clear();
            (values[i].equals("null") ? Datum.ofNull(type) : TextForm.parse(type, values[i], UTC)).appendTo(columns[i]);
        }
        accumulator.addAll(columns, new int[] {group}, new long[] {weight}, 1);
        return this;
    }

    OneGroup addEach(String... values) {
        for (String value : values) {
            add(1, value);
        }
        return this;
    }

    /** Moves the state, through its saved form, to another group of a new accumulator. */
    OneGroup reload() {
        Bytes saved = new Bytes();
        accumulator.save(group, saved);
        accumulator = newAccumulator();
        group = (group + 1) % GROUP_COUNT;
        ByteReader in = new ByteReader().reset(saved);
        accumulator.load(group, in);
        if (in.hasRemaining()) {
            throw new AssertionError("load left " + in.remaining() + " bytes");
        }
        return this;
    }

    OneGroup reset() {
        accumulator.reset(group);
        return this;
    }

    /** Adds the rows of another, through its saved form. */
    OneGroup merge(OneGroup other) {
        Bytes saved = new Bytes();
        other.accumulator.save(other.group, saved);
        ByteReader in = new ByteReader().reset(saved);
        accumulator.merge(group, in);
        assertThat(in.remaining()).isZero();
        return this;
    }

    /** The text of the result, or the message of its error. */
    String result() {
        try {
            Cell result = new Cell();
            accumulator.result(group, result);
            return TextForm.show(Datum.of(resolution.resultType(), result), UTC);
        } catch (SqlException e) {
            return e.getMessage();
        }
    }

    long sizeInBytes() {
        return accumulator.sizeInBytes();
    }

    private Accumulator newAccumulator() {
        Accumulator made = Library.registry()
                .newAccumulator(resolution.id(), resolution.argumentTypes(), resolution.resultType(), UTC);
        made.ensureCapacity(GROUP_COUNT);
        return made;
    }

    @Override
    public void close() {
        workspace.close();
        allocator.close();
    }
}
