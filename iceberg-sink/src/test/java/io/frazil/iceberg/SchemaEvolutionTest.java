package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.List;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

final class SchemaEvolutionTest extends SinkFixture {
    private static final List<Field> WIDER =
            List.of(new Field("key", SqlType.INT8), new Field("id", SqlType.arrayOf(SqlType.TEXT)));

    private final SinkDefinition definition = define("history", ID);
    private final SinkDefinition evolved = definition.withColumns(WIDER, notice -> {});

    @Test
    void columnsAreRenamedAndAddedOnceAndKeepTheirIds() {
        SinkState created = warehouse.prepare(definition);
        table(definition)
                .updateSchema()
                .addColumn("theirs", Types.IntegerType.get())
                .commit();
        for (int run = 0; run < 2; run++) {
            try (Sink sink = open(definition, created)) {
                epoch(sink, 1);
                sink.evolve(evolved);
                add(sink, WIDER, 1, "2", "{a}");
                publish(sink, 2);
                assertThat(read(sink, 2)).containsExactly("1|null", "2|{a}");
                lake.hook = step -> {
                    if (step.equals("after commit")
                            && table(definition).schema().findField("key") != null) {
                        lake.hook = next -> {};
                        throw new CommitStateUnknownException(new IllegalStateException("timed out"));
                    }
                };
                sink.start();
                sink.flush().join();
                assertThat(read(sink, 2)).containsExactly("1|null", "2|{a}");
            }
        }
        assertThat(table(definition).schema().columns())
                .map(field -> field.fieldId() + " " + field.name())
                .containsExactly("1 key", "2 theirs", "3 id");
        assertThat(records(definition))
                .map(Object::toString)
                .containsExactly("Record(1, null, null)", "Record(2, null, [a])");
    }

    @Test
    void aColumnThatAnotherEngineHasAddedIsUsedIfItsTypeFits() {
        Sink sink = start(definition);
        table(definition).updateSchema().addColumn("n", Types.LongType.get()).commit();
        List<Field> columns = List.of(ID.get(0), new Field("n", SqlType.INT8));
        sink.evolve(definition.withColumns(columns, notice -> {}));
        add(sink, columns, 1, "1", "2");
        publish(sink, 1);
        sink.flush().join();
        assertThat(records(definition)).map(Object::toString).containsExactly("Record(1, 2)");

        table(definition).updateSchema().addColumn("t", Types.LongType.get()).commit();
        List<Field> clashing = List.of(columns.get(0), columns.get(1), new Field("t", SqlType.TEXT));
        sink.evolve(definition.withColumns(clashing, notice -> {}));
        publish(sink, 2);
        assertThatThrownBy(() -> sink.flush().join()).hasMessageContaining("cannot take the sink's new columns");
    }
}
