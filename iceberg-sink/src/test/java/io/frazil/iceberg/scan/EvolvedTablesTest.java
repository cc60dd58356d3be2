package io.frazil.iceberg.scan;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.StructType;
import org.junit.jupiter.api.Test;

class EvolvedTablesTest extends OtherEngine {
    @Test
    void findsColumnsByIdAndWidensThem() throws IOException {
        create(
                new Schema(
                        required(1, "id", Types.IntegerType.get()),
                        optional(2, "note", Types.StringType.get()),
                        optional(3, "ratio", Types.FloatType.get()),
                        optional(4, "price", Types.DecimalType.of(5, 2))),
                Map.of("format-version", "3"));
        append(List.of(row(1, "gone", 0.5f, new BigDecimal("-1.25"))));
        table.updateSchema()
                .deleteColumn("note")
                .renameColumn("ratio", "share")
                .updateColumn("id", Types.LongType.get())
                .updateColumn("price", Types.DecimalType.of(30, 2))
                .commit();
        table.updateSchema()
                .updateColumn("share", Types.DoubleType.get())
                .addColumn("note", Types.StringType.get())
                .addColumn("unit", Types.StringType.get(), Literal.of("kg"))
                .commit();
        append(List.of(row(1L << 40, 0.1, new BigDecimal("-1234567890123456789012345.67"), "new", null)));

        assertThat(readAll())
                .containsExactly("1|0.5|-1.25|null|kg", "1099511627776|0.1|-1234567890123456789012345.67|new|null");
        Expression isKilos = new Expression.Compare(
                Comparison.EQUAL, new Expression.Input(1, SqlType.TEXT), new Expression.Literal(Datum.ofText("kg")));
        assertThat(readFor(isKilos, 0, 4)).containsExactly("1|kg");
    }

    @Test
    void takesAColumnThatAFileLacksFromItsPartition() throws IOException {
        Schema schema = new Schema(
                optional(1, "id", Types.IntegerType.get()),
                optional(2, "region", Types.StringType.get()),
                optional(3, "day", Types.DateType.get()));
        create(
                schema,
                PartitionSpec.builderFor(schema)
                        .identity("region")
                        .identity("day")
                        .build(),
                Map.of());
        Schema ids = table.schema().select("id");
        append(ids, partition("east", (int) LocalDate.of(2026, 3, 1).toEpochDay()), List.of(record(ids.asStruct(), 1)));
        append(ids, partition(null, null), List.of(record(ids.asStruct(), 2)));

        assertThat(readAll()).containsExactly("1|east|2026-03-01", "2|null|null");
        assertThat(readFor(new Expression.IsNull(new Expression.Input(1, SqlType.TEXT)), 0, 1))
                .containsExactly("2|null");
    }

    @Test
    void readsMapsAndStructsWhoseMembersHaveChanged() throws IOException {
        create(
                new Schema(
                        optional(
                                1,
                                "counts",
                                Types.MapType.ofOptional(3, 4, Types.StringType.get(), Types.IntegerType.get())),
                        optional(
                                2,
                                "place",
                                StructType.of(optional(5, "old", Types.ListType.ofOptional(6, Types.LongType.get()))))),
                Map.of());
        StructType place = table.schema().findType("place").asStructType();
        append(List.of(
                row(new TreeMap<>(Map.of("a", 1, "b", 2)), record(place, Arrays.asList(1L, null, 3L))),
                row(Map.of(), null),
                row(null, record(place, List.of()))));
        assertThat(readAll()).containsExactly("{\"(a,1)\",\"(b,2)\"}|(\"{1,NULL,3}\")", "{}|null", "null|({})");

        table.updateSchema()
                .addColumn("place", "city", Types.StringType.get())
                .deleteColumn("place.old")
                .commit();
        assertThat(read(1)).containsExactly("()", "null", "()");
    }

    @Test
    void anOlderRelationFollowsRenamesButRefusesColumnsThatAreGoneOrWider() throws IOException {
        create(
                new Schema(
                        optional(1, "a", Types.IntegerType.get()),
                        optional(2, "b", Types.IntegerType.get()),
                        optional(3, "c", Types.IntegerType.get())),
                Map.of());
        Schema known = table.schema();
        append(List.of(row(1, 2, 3)));
        table.updateSchema()
                .deleteColumn("b")
                .updateColumn("c", Types.LongType.get())
                .commit();
        table.updateSchema().renameColumn("a", "b").commit();

        assertThat(rowsOf(scan(known, 0))).containsExactly("1");
        assertThatThrownBy(() -> scan(known, 1)).hasMessage("column \"b\" of the table has been dropped");
        assertThatThrownBy(() -> scan(known, 2)).hasMessage("column \"c\" of the table has been given another type");
    }

    @Test
    void refusesFilesOfOtherFormats() {
        create(new Schema(optional(1, "id", Types.IntegerType.get())), Map.of());
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withPath("rows.orc")
                        .withFileSizeInBytes(10)
                        .withRecordCount(1)
                        .build())
                .commit();

        assertThatThrownBy(this::readAll).hasMessage("an Iceberg table with files in ORC is not supported");
    }
}
