package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

final class TypesTest extends SinkFixture {
    private static final String SOME_UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

    private record Sample(SqlType type, String text, Object inIceberg) {}

    @Test
    void everyScalarReadsTheSameFromTheTailFromHistoryAndThroughIceberg() {
        List<Sample> samples = List.of(
                new Sample(SqlType.BOOLEAN, "t", true),
                new Sample(SqlType.INT2, "-32768", -32768),
                new Sample(SqlType.INT4, "2147483647", Integer.MAX_VALUE),
                new Sample(SqlType.INT8, "-9223372036854775808", Long.MIN_VALUE),
                new Sample(SqlType.FLOAT4, "0.1", 0.1f),
                new Sample(SqlType.FLOAT8, "NaN", Double.NaN),
                decimal(SqlType.numeric(9, 2), "-9999999.90"),
                decimal(SqlType.numeric(18, 0), "999999999999999999"),
                decimal(SqlType.numeric(19, 0), "-9223372036854775808"),
                decimal(SqlType.numeric(38, 2), "-0.01"),
                decimal(SqlType.numeric(38, 2), "0.00"),
                decimal(SqlType.numeric(38, 0), "-" + "9".repeat(38)),
                decimal(SqlType.NUMERIC, "12345.000000000000000001"),
                decimal(SqlType.numeric(2, -3), "12000"),
                decimal(SqlType.numeric(2, 4), "0.0012"),
                new Sample(SqlType.TEXT, "é😀", "é😀"),
                new Sample(SqlType.VARCHAR.withPrecision(3), "", ""),
                new Sample(SqlType.BYTEA, "\\x00ff", ByteBuffer.wrap(new byte[] {0, -1})),
                new Sample(SqlType.UUID, SOME_UUID, UUID.fromString(SOME_UUID)),
                new Sample(SqlType.DATE, "1969-12-31", LocalDate.of(1969, 12, 31)),
                new Sample(SqlType.TIME, "23:59:59.999999", LocalTime.parse("23:59:59.999999")),
                new Sample(SqlType.TIMESTAMP, "1900-01-01 00:00:00.5", LocalDateTime.parse("1900-01-01T00:00:00.5")),
                new Sample(SqlType.TIMESTAMPTZ, "2026-01-01 12:00:00+00", OffsetDateTime.parse("2026-01-01T12:00Z")),
                new Sample(SqlType.INTERVAL, "-1 mons +2 days 00:00:03", "-1 mons +2 days 00:00:03"),
                new Sample(SqlType.JSONB, "{\"a\": [1.50, null]}", "{\"a\": [1.50, null]}"));
        List<Field> columns = new ArrayList<>();
        samples.forEach(sample -> columns.add(new Field(columns.size() + " odd.name", sample.type())));
        String[] texts = samples.stream().map(Sample::text).toArray(String[]::new);

        List<Record> records = roundTrip(columns, texts, new String[texts.length]);

        for (int i = 0; i < texts.length; i++) {
            assertThat(records.get(0).get(i)).isEqualTo(samples.get(i).inIceberg());
            assertThat(records.get(1).get(i)).isNull();
        }
    }

    @Test
    void nestedValuesKeepTheirNullsAndEmptyArraysApart() {
        SqlType item = SqlType.structOf(
                List.of(new Field("tags", SqlType.arrayOf(SqlType.TEXT)), new Field("price", SqlType.numeric(5, 2))));
        List<Field> columns = List.of(
                new Field("numbers", SqlType.arrayOf(SqlType.FLOAT8)),
                new Field("item", item),
                new Field("items", SqlType.arrayOf(item)));

        List<Record> records = roundTrip(
                columns,
                new String[] {"{1,NULL,3}", "(\"{a,b}\",1.50)", "{\"(\\\"{c,NULL}\\\",2.00)\",NULL,\"({},)\",\"(,)\"}"},
                new String[] {"{}", "(,)", "{}"},
                new String[] {null, null, null},
                new String[] {"{NULL}", "({},)", "{\"({d},3.00)\"}"});

        assertThat(records)
                .map(Record::toString)
                .containsExactly(
                        "Record([1.0, null, 3.0], Record([a, b], 1.50), "
                                + "[Record([c, null], 2.00), null, Record([], null), Record(null, null)])",
                        "Record([], Record(null, null), [])",
                        "Record(null, null, null)",
                        "Record([null], Record([], null), [Record([d], 3.00)])");
    }

    @Test
    void floatStatisticsCountNaNsAndKeepThemOutOfTheBounds() throws IOException {
        List<Field> columns = List.of(new Field("f", SqlType.FLOAT4));
        roundTrip(columns, new String[] {"NaN"}, new String[] {"-1.5"}, new String[] {null}, new String[] {"2"});
        try (var tasks =
                table(define("types", columns)).newScan().includeColumnStats().planFiles()) {
            DataFile file = tasks.iterator().next().file();
            assertThat(List.of(
                            file.valueCounts().get(1),
                            file.nullValueCounts().get(1),
                            file.nanValueCounts().get(1)))
                    .containsExactly(4L, 1L, 1L);
            assertThat(file.upperBounds().get(1)).isEqualTo(Conversions.toByteBuffer(Types.FloatType.get(), 2f));
        }
    }

    @Test
    void valuesAreRoundedOrRejectedBeforeAnyoneReadsThem() {
        List<Field> columns = List.of(
                new Field("n", SqlType.NUMERIC),
                new Field("ns", SqlType.arrayOf(SqlType.NUMERIC)),
                new Field("d", SqlType.DATE),
                new Field("t", SqlType.TIME),
                new Field("ts", SqlType.TIMESTAMPTZ));
        Sink sink = start(define("types", columns));
        add(sink, columns, 1, "NaN", null, null, null, null);
        add(sink, columns, 1, "99999999999999999999.9999999999999999995", null, null, null, null);
        add(sink, columns, 1, null, "{1,Infinity}", null, null, null);
        add(sink, columns, 1, null, null, "-infinity", null, null);
        add(sink, columns, 1, null, null, null, "24:00", null);
        add(sink, columns, 1, null, null, null, null, "infinity");
        add(sink, columns, 1, "0.0000000000000000015", "{1}", null, null, null);
        publish(sink, 1);

        String kept = "0.000000000000000002|{1.000000000000000000}|null|null|null";
        assertThat(read(sink, 5)).containsExactly(kept);
        sink.flush().join();
        assertThat(read(sink, 5)).containsExactly(kept);
        assertThat(rejections)
                .map(reason -> reason.getMessage().replace(", which Iceberg cannot hold", ""))
                .containsExactly(
                        "column \"n\" has a numeric NaN",
                        "column \"n\" has a number too large for decimal(38, 18)",
                        "column \"ns\" has an infinite numeric",
                        "column \"d\" has an infinite date",
                        "column \"t\" has the time 24:00:00",
                        "column \"ts\" has an infinite timestamp");
        assertThat(rejections.get(0).detail()).isEqualTo("Failing row contains (NaN, null, null, null, null).");
    }

    private static Sample decimal(SqlType type, String text) {
        return new Sample(type, text, new BigDecimal(text));
    }

    /** Checks that the rows read as they were written, before and after their commit, and gives Iceberg's reading. */
    private List<Record> roundTrip(List<Field> columns, String[]... rows) {
        SinkDefinition definition = define("types", columns);
        Sink sink = start(definition);
        Arrays.stream(rows).forEach(row -> add(sink, columns, 1, row));
        publish(sink, 1);
        List<String> written =
                Arrays.stream(rows).map(row -> String.join("|", row)).toList();
        assertThat(read(sink, columns.size())).isEqualTo(written);
        sink.flush().join();
        assertThat(read(sink, columns.size())).isEqualTo(written);
        return records(definition);
    }
}
