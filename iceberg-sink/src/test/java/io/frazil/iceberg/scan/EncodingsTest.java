package io.frazil.iceberg.scan;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.error.SqlException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that Parquet's own library wrote, without field ids, and that were then added to a table. */
class EncodingsTest extends OtherEngine {
    private static final MessageType MIXED = MessageTypeParser.parseMessageType("""
            message m {
              optional boolean flag; optional int32 small; required int64 large; optional double ratio;
              optional binary word (STRING); optional int64 price (DECIMAL(18, 2));
              optional group numbers (LIST) { repeated group list { optional int32 element; } }
            }""");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0, true, false, SNAPPY",
        "PARQUET_1_0, false, false, GZIP",
        "PARQUET_1_0, false, true, LZ4_RAW",
        "PARQUET_2_0, true, false, UNCOMPRESSED",
        "PARQUET_2_0, false, false, ZSTD"
    })
    void readsEveryEncoding(WriterVersion version, boolean dictionary, boolean split, CompressionCodecName codec)
            throws IOException {
        createMixed();
        List<String> expected = new ArrayList<>();
        add(
                MIXED,
                randomRows(expected),
                writer -> writer.withWriterVersion(version)
                        .withDictionaryEncoding(dictionary)
                        .withDictionaryPageSize(8 << 10)
                        .withByteStreamSplitEncoding(split)
                        .withCompressionCodec(codec)
                        .withPageRowCountLimit(1500)
                        .withRowGroupRowCountLimit(4000));

        assertThat(readAll()).isEqualTo(expected);
    }

    @Test
    void readsTheTimestampsAndListsOfOldWriters() throws IOException {
        createMapped(new Schema(
                optional(1, "legacy", Types.TimestampType.withZone()),
                optional(2, "millis", Types.TimestampType.withoutZone()),
                optional(3, "nanos", Types.TimestampType.withoutZone()),
                optional(4, "counter", Types.LongType.get()),
                optional(5, "tags", Types.ListType.ofOptional(6, Types.StringType.get()))));
        MessageType old = MessageTypeParser.parseMessageType("""
                message m {
                  optional int96 legacy; optional int64 millis (TIMESTAMP(MILLIS, false));
                  optional int64 nanos (TIMESTAMP(NANOS, false)); optional int32 counter (INTEGER(32, false));
                  optional group tags (LIST) { repeated binary array (STRING); }
                }""");
        Group row = new SimpleGroup(old)
                .append("legacy", new NanoTime(2_440_587, 3_600_000_001_999L))
                .append("millis", 1_500L)
                .append("nanos", -1L)
                .append("counter", -1);
        row.addGroup("tags").append("array", "a").append("array", "b");
        add(old, List.of(row, new SimpleGroup(old)), writer -> writer);

        assertThat(readAll())
                .containsExactly(
                        "1969-12-31 01:00:00.000001+00|1970-01-01 00:00:01.5|1969-12-31 23:59:59.999999|4294967295|{a,b}",
                        "null|null|null|null|null");
    }

    @Test
    void refusesAFileThatCannotBeMatchedWithTheTable() throws IOException {
        create(new Schema(optional(1, "small", Types.StringType.get())), Map.of());
        add(MIXED, List.of(new SimpleGroup(MIXED).append("large", 1L)), writer -> writer);
        assertThatThrownBy(this::readAll).hasMessageContaining("without field ids");

        mapNames();
        assertThatThrownBy(this::readAll).hasMessageContaining("cannot be read as type text");
    }

    @Test
    void damageGivesAnErrorThatNamesTheFile() throws IOException {
        createMixed();
        DataFile file = add(MIXED, randomRows(new ArrayList<>()).subList(0, 300), writer -> writer);
        byte[] whole;
        try (InputStream in = table.io().newInputFile(file).newStream()) {
            whole = in.readAllBytes();
        }
        for (int at : new int[] {100, whole.length / 3, whole.length - 6, whole.length - 1}) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 0x55;
            try (OutputStream out = table.io().newOutputFile(file.location()).createOrOverwrite()) {
                out.write(damaged);
            }
            assertThatThrownBy(this::readAll).isInstanceOf(SqlException.class).hasMessageContaining(file.location());
        }
    }

    private void createMixed() {
        createMapped(new Schema(
                optional(1, "flag", Types.BooleanType.get()),
                optional(2, "small", Types.IntegerType.get()),
                optional(3, "large", Types.LongType.get()),
                optional(4, "ratio", Types.DoubleType.get()),
                optional(5, "word", Types.StringType.get()),
                optional(6, "price", Types.DecimalType.of(18, 2)),
                optional(7, "numbers", Types.ListType.ofOptional(8, Types.IntegerType.get()))));
    }

    private void createMapped(Schema schema) {
        create(schema, Map.of());
        mapNames();
    }

    private void mapNames() {
        table.updateProperties()
                .set(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(MappingUtil.create(table.schema())))
                .commit();
    }

    /** Stretches of full, sparse and null rows, and of few and many distinct values. */
    private static List<Group> randomRows(List<String> expected) {
        Random random = new Random(7);
        List<Group> rows = new ArrayList<>();
        for (int i = 0; i < 9000; i++) {
            long large = i < 3000 ? i / 100 : random.nextLong();
            Group row = new SimpleGroup(MIXED).append("large", large);
            rows.add(row);
            if (i / 1600 == 2 || (i > 1600 && random.nextInt(5) == 0)) {
                expected.add("null|null|" + large + "|null|null|null|null");
                continue;
            }
            boolean flag = random.nextBoolean();
            int small = i < 2000 ? random.nextInt(5) : random.nextInt();
            int whole = random.nextInt(1000);
            String word = "wörd-" + (i < 1000 ? i % 7 : random.nextLong());
            long cents = large % 1_000_000_000_000L;
            row.append("flag", flag).append("small", small).append("ratio", whole + 0.5);
            Group list = row.append("word", word).append("price", cents).addGroup("numbers");
            List<String> elements = new ArrayList<>();
            for (int left = random.nextInt(4); left > 0; left--) {
                Group element = list.addGroup("list");
                elements.add(left == 2 ? "NULL" : Integer.toString(i));
                if (left != 2) {
                    element.append("element", i);
                }
            }
            expected.add((flag ? "t|" : "f|") + small + "|" + large + "|" + whole + ".5|" + word + "|"
                    + BigDecimal.valueOf(cents, 2) + "|{" + String.join(",", elements) + "}");
        }
        return rows;
    }

    private DataFile add(MessageType type, List<Group> rows, UnaryOperator<ExampleParquetWriter.Builder> options)
            throws IOException {
        Path local = folder.resolve(UUID.randomUUID().toString());
        try (ParquetWriter<Group> writer = options.apply(
                        ExampleParquetWriter.builder(new LocalOutputFile(local)).withType(type))
                .build()) {
            for (Group row : rows) {
                writer.write(row);
            }
        }
        OutputFile target = newFile(".parquet");
        try (OutputStream out = target.create()) {
            Files.copy(local, out);
        }
        DataFile file = DataFiles.builder(table.spec())
                .withPath(target.location())
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(Files.size(local))
                .withRecordCount(rows.size())
                .build();
        table.newAppend().appendFile(file).commit();
        return file;
    }
}
