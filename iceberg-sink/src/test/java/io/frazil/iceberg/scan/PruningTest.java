package io.frazil.iceberg.scan;

import static io.frazil.core.plan.Comparison.EQUAL;
import static io.frazil.core.plan.Comparison.GREATER;
import static io.frazil.core.plan.Comparison.LESS;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.DivisibleCursor;
import io.frazil.core.form.TextForm;
import io.frazil.core.form.ValueComparator;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class PruningTest extends OtherEngine {
    private static final Map<String, String> NO_FILE_STATISTICS = Map.of("write.metadata.metrics.default", "none");

    @Test
    void skipsFilesAndRowGroups() throws IOException {
        create(
                new Schema(optional(1, "x", Types.LongType.get())),
                Map.of("write.parquet.row-group-size-bytes", "2000"));
        for (long first : List.of(0, 5000)) {
            append(IntStream.range(0, 5000).mapToObj(i -> row(first + i)).toList());
        }

        try (DivisibleCursor scan = scan(0)) {
            scan.restrict(compare(GREATER, SqlType.INT8, "7000"));
            assertThat(scan.divisibleRows()).isEqualTo(5000);
        }
        assertThat(readFor(compare(EQUAL, SqlType.INT8, "7000"), 0))
                .contains("7000")
                .hasSizeLessThan(1000);
        assertThat(readFor(
                        new Expression.Or(
                                List.of(compare(LESS, SqlType.INT8, "3"), compare(EQUAL, SqlType.INT8, "9999"))),
                        0))
                .contains("2", "9999")
                .hasSizeLessThan(2000);
    }

    @Test
    void skipsPartitions() throws IOException {
        Schema schema = new Schema(optional(1, "x", Types.IntegerType.get()));
        create(schema, PartitionSpec.builderFor(schema).bucket("x", 2).build(), NO_FILE_STATISTICS);
        appendEach(List.of(1, 2, 3, 4, 5, 6, 7, 8));

        try (DivisibleCursor scan = scan(0)) {
            scan.restrict(compare(EQUAL, SqlType.INT4, "3"));
            assertThat(scan.divisibleRows()).isBetween(1L, 7L);
        }
    }

    @Test
    void keepsTheMeaningOfFloats() throws IOException {
        List<String> values = List.of("NaN", "-0", "0", "0.1", "-Infinity", "Infinity");
        check(Types.DoubleType.get(), SqlType.FLOAT8, Double::valueOf, values, values, spec -> spec.identity("x"));
        check(Types.FloatType.get(), SqlType.FLOAT4, Float::valueOf, values, values, spec -> spec);
    }

    @Test
    void keepsTheMeaningOfNumbers() throws IOException {
        check(
                Types.DecimalType.of(6, 2),
                SqlType.numeric(6, 2),
                BigDecimal::new,
                List.of("-1.50", "0.00", "1.50", "9999.99"),
                List.of("1.5", "1.500", "1.499", "-1.501", "0", "99999", "1e30", "NaN", "-Infinity"),
                spec -> spec.bucket("x", 8).truncate("x", 100));
        check(
                Types.IntegerType.get(),
                SqlType.INT4,
                Integer::valueOf,
                List.of("-2147483648", "-2147483640", "0", "2147483647"),
                List.of("-2147483648", "0", "2147483647", "-2147483647", "-2147483640", "-2147483630"),
                spec -> spec.truncate("x", 10));
    }

    @Test
    void keepsTheMeaningOfTextAndTimes() throws IOException {
        List<String> words = List.of("", "a", "abcdefghijklmnopqrstuvwxyz", "\uffee", "😀", "😀a");
        check(Types.StringType.get(), SqlType.TEXT, word -> word, words, words, spec -> spec.truncate("x", 1));
        check(
                Types.TimestampType.withZone(),
                SqlType.TIMESTAMPTZ,
                OffsetDateTime::parse,
                List.of("1969-12-31T23:59:59.999999Z", "1970-01-01T00:00:00Z", "2026-03-01T00:30:00+01:00"),
                List.of("1970-01-01 00:00+00", "2026-02-28 23:30+00", "infinity", "-infinity", "290000-01-01"),
                spec -> spec.hour("x"));
        check(
                Types.DateType.get(),
                SqlType.DATE,
                LocalDate::parse,
                List.of("1969-12-31", "2026-03-01"),
                List.of("1969-12-31", "2026-03-01", "infinity", "5000000-01-01"),
                spec -> spec.month("x"));
    }

    /** Puts each value, and a null, in a file of its own. No comparison, negated or not, may lose a row that meets it. */
    private void check(
            Type stored,
            SqlType type,
            Function<String, Object> parse,
            List<String> values,
            List<String> constants,
            UnaryOperator<PartitionSpec.Builder> partitioning)
            throws IOException {
        Schema schema = new Schema(optional(1, "x", stored));
        create(schema, partitioning.apply(PartitionSpec.builderFor(schema)).build(), Map.of());
        appendEach(values.stream().map(parse).toList());
        List<String> present = read(0);
        appendEach(Arrays.asList((Object) null));
        for (String constant : constants) {
            for (Comparison comparison : Comparison.values()) {
                List<String> meeting = new ArrayList<>();
                List<String> failing =
                        new ArrayList<>(comparison == Comparison.NOT_DISTINCT ? List.of("null") : List.of());
                for (String value : present) {
                    int order = ValueComparator.of(type)
                            .compare(
                                    datum(type, value).toCell(),
                                    datum(type, constant).toCell());
                    (comparison.holds(order) ? meeting : failing).add(value);
                }
                Expression condition = compare(comparison, type, constant);
                String text = "x " + comparison.symbol() + " " + constant;
                assertThat(readFor(condition, 0)).as(text).containsAll(meeting);
                assertThat(readFor(new Expression.Not(condition), 0))
                        .as("NOT " + text)
                        .containsAll(failing);
            }
        }
    }

    private void appendEach(List<?> values) throws IOException {
        for (Object value : values) {
            Record row = row(value);
            PartitionKey partition = new PartitionKey(table.spec(), table.schema());
            partition.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
            append(table.schema(), table.spec().isPartitioned() ? partition : null, List.of(row));
        }
    }

    private static Expression compare(Comparison comparison, SqlType type, String constant) {
        return new Expression.Compare(
                comparison, new Expression.Input(0, type), new Expression.Literal(datum(type, constant)));
    }

    private static Datum datum(SqlType type, String text) {
        return TextForm.parse(type.withoutModifiers(), text, ZoneOffset.UTC);
    }
}
