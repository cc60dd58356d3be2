package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Conversions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ParquetPagesTest extends UpsertFixture {
    private static final List<Field> COLUMNS = List.of(
            new Field("late_variety", SqlType.TEXT),
            new Field("unique", SqlType.TEXT),
            new Field("null_runs", SqlType.INT4),
            new Field("flag", SqlType.BOOLEAN),
            new Field("wide", SqlType.numeric(30, 0)),
            new Field("list", SqlType.arrayOf(SqlType.INT4)));

    /** Dictionaries fill, prove useless, and meet pages of nothing but nulls. */
    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "gzip"})
    void smallPagesAndDictionariesHoldEveryValueAndTheirBounds(String codec) {
        SinkDefinition definition = define("pages", COLUMNS);
        SinkState state = warehouse.prepare(definition);
        table(definition)
                .updateProperties()
                .set(TableProperties.PARQUET_COMPRESSION, codec)
                .set(TableProperties.PARQUET_PAGE_ROW_LIMIT, "21")
                .set(TableProperties.PARQUET_DICT_SIZE_BYTES, "1000")
                .set(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, "12000")
                .commit();
        List<String> expected = new ArrayList<>();
        try (SteppedSink sink = stepped(definition, state)) {
            for (int i = 0; i < 600; i++) {
                String[] row = {
                    i < 70 ? "é".repeat(i % 3) : "v" + i,
                    "u" + i,
                    i / 50 % 2 == 1 ? null : Integer.toString(i % 4 - 2),
                    i % 7 == 0 ? null : Boolean.toString(i % 3 == 0),
                    Integer.toString(i % 9 * 100 - 300),
                    "{" + ",5".repeat(i % 4).replaceFirst(",", "") + "}"
                };
                add(sink, COLUMNS, 1, row);
                expected.add(Arrays.stream(row).map(Objects::toString).collect(Collectors.joining("|")));
            }
            sink.endAndCommit();
        }
        assertThat(records(definition))
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> Objects.toString(row.get(i))
                                .replace('[', '{')
                                .replace(']', '}')
                                .replace(" ", ""))
                        .collect(Collectors.joining("|")))
                .isEqualTo(expected);

        Table table = table(definition);
        DataFile file = tasks(table.newScan().includeColumnStats()).get(0).file();
        assertThat(file.splitOffsets()).hasSizeGreaterThan(1);
        assertThat(file.nullValueCounts()).containsEntry(3, 300L);
        assertThat(table.schema().columns().subList(0, 5))
                .map(field -> Conversions.<Object>fromByteBuffer(
                                field.type(), file.lowerBounds().get(field.fieldId())) + ".."
                        + Conversions.<Object>fromByteBuffer(
                                field.type(), file.upperBounds().get(field.fieldId())))
                .containsExactly("..éé", "u0..u99", "-2..1", "false..true", "-300..500");
    }
}
