package io.frazil.core.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.RandomValues;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;

class RowFormTest {
    @Property(seed = "12", tries = 60)
    void aColumnHoldsWhatWasAppendedAndNotTruncated(@ForAll long seed) {
        RandomValues values = new RandomValues(seed);
        Random random = new Random(seed);
        SqlType type = values.type();
        List<Datum> expected = new ArrayList<>();
        try (RootAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            Column column = workspace.newColumn(type);
            for (int step = 0; step < 400; step++) {
                if (random.nextInt(100) == 0) {
                    expected.subList(random.nextInt(expected.size() + 1), expected.size())
                            .clear();
                    column.truncate(expected.size());
                } else {
                    expected.add(Datum.of(type, values.nullable(type)));
                    column.append(expected.get(expected.size() - 1).toCell());
                }
            }
            Column copy = workspace.newColumn(type);
            IntStream.range(0, column.size()).forEach(row -> copy.appendFrom(column, row));

            assertThat(contents(column)).isEqualTo(expected);
            assertThat(contents(copy)).isEqualTo(expected);
        }
    }

    @Property(seed = "13", tries = 100)
    void changesReadBackAsTheyWereWritten(@ForAll long seed) {
        RandomValues values = new RandomValues(seed);
        List<SqlType> types = Stream.generate(values::type).limit(4).toList();
        try (RootAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            Batch written = workspace.newBatch(types);
            for (int row = 0; row < 40; row++) {
                for (int i = 0; i < types.size(); i++) {
                    written.column(i).append(values.nullable(types.get(i)));
                }
                written.endRow(values.value(SqlType.INT8).getLong());
            }
            Bytes stored = new Bytes();
            RowForm.writeChanges(written, stored);
            Batch read = workspace.newBatch(types);
            RowForm.readChanges(new ByteReader().reset(stored), read);

            assertThat(contents(read.weights())).isEqualTo(contents(written.weights()));
            for (int i = 0; i < types.size(); i++) {
                assertThat(contents(read.column(i))).isEqualTo(contents(written.column(i)));
            }
        }
    }

    @Property(seed = "14")
    void aWordSurvivesAndWhatFollowsTheRowIsNull(@ForAll long word) {
        Bytes stored = new Bytes();
        RowForm.write(new Cell().setLong(word), true, stored);
        ByteReader in = new ByteReader().reset(stored);
        Cell value = new Cell();

        RowForm.read(in, true, value);
        assertThat(value.getLong()).isEqualTo(word);
        RowForm.read(in, true, value);
        assertThat(value.isNull()).isTrue();
    }

    /** Rows are stored. If this changes, existing data can no longer be read. */
    @Test
    void theLayoutIsFixed() {
        assertThat(Datum.ofNull(SqlType.TEXT).rowForm()).containsExactly(0);
        assertThat(Datum.ofWord(SqlType.INT8, 0).rowForm()).containsExactly(1);
        assertThat(Datum.ofWord(SqlType.INT8, 128).rowForm()).containsExactly(3, 0, 128);
        assertThat(Datum.ofText("ab").rowForm()).containsExactly(3, 'a', 'b');
    }

    private static List<Datum> contents(Column column) {
        return IntStream.range(0, column.size())
                .mapToObj(row -> Datum.of(column.type(), column.get(row, new Cell())))
                .toList();
    }
}
