package io.frazil.kafka.format.json;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.TEXT;
import static io.frazil.core.type.SqlType.TIMESTAMP;
import static io.frazil.kafka.format.Decoding.fields;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.StructMembers;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.kafka.format.Decoding;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** A decoder that has seen nothing takes no shortcut, so it is the measure for one that has learned what to expect. */
class JsonRunsTest {
    private static final String MISSING = "missing";
    private static final JsonFormat FORMAT = JsonFormat.of(Options.NONE);
    private static final SqlType ITEM = SqlType.structOf(fields("id", INT8, "name", TEXT, "count", INT4));
    private static final List<Field> FIELDS = fields(
            "id",
            INT8,
            "name",
            TEXT,
            "a_name_longer_than_three_words",
            INT4,
            "at",
            TIMESTAMP,
            "item",
            ITEM,
            "box",
            SqlType.structOf(fields("at", TIMESTAMP, "item", ITEM)),
            "items",
            SqlType.arrayOf(ITEM));
    private static final List<String> ODD_VALUES = List.of(
            "null",
            "true",
            "0",
            "-0",
            "01",
            "-7",
            "1.0",
            "1e2",
            "2147483648",
            "123456789012345",
            "1234567890123456",
            "9223372036854775807",
            "9223372036854775808",
            "\"\"",
            "\"12\"",
            "\"café\"",
            "\"a\\\"b\"",
            "\"\\u0000\"",
            "\"2026-02-30 10:00:00\"",
            "\"" + "x".repeat(40_000) + "\"",
            "{}",
            "[]",
            "{\"id\":{\"id\":1}}");

    @Property(tries = 25, seed = "1")
    void aRunGivesWhatEachRecordGivesAlone(@ForAll long seed) {
        Random chance = new Random(seed);
        int mask = chance.nextBoolean() ? -1 : chance.nextInt();
        IntPredicate isWanted = field -> (mask >> field & 1) != 0;
        List<byte[]> records = new ArrayList<>();
        Writer writer = new Writer(chance, 2 + chance.nextInt(100));
        for (int record = 0; record < 150; record++) {
            byte[] json = writer.object(FIELDS).getBytes(UTF_8);
            records.add(writer.isOdd() ? Decoding.damage(json, chance) : json);
        }

        assertThat(inRuns(records, isWanted))
                .isEqualTo(records.stream().map(json -> alone(json, isWanted)).toList());
    }

    @Property(tries = 10, seed = "2")
    void plainValuesAreJacksons(@ForAll long seed) throws IOException {
        Writer writer = new Writer(new Random(seed), Integer.MAX_VALUE);
        List<byte[]> records = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int record = 0; record < 100; record++) {
            records.add(writer.object(FIELDS).getBytes(UTF_8));
            JsonNode tree = new JsonMapper().readTree(records.get(record));
            expected.add(tree.get("id") + "|" + tree.get("name").textValue() + "|");
        }

        assertThat(inRuns(records, field -> field < 2)).isEqualTo(expected);
    }

    @Property(tries = 25, seed = "3")
    void someFieldsOfAStructAreThoseOfTheWhole(@ForAll long seed) {
        Random chance = new Random(seed);
        int struct = 4 + chance.nextInt(2);
        List<Field> members = FIELDS.get(struct).type().fields();
        int part = chance.nextInt(members.size());
        Writer writer = new Writer(chance, 5 + chance.nextInt(30));
        Format.RunDecoder decoder = FORMAT.newRunDecoder(new FieldValues(FIELDS, field -> field == struct));
        Bytes joined = new Bytes(1 << 23);
        int count = 0;
        while (!decoder.isFull()) {
            int start = joined.length();
            joined.appendUtf8(writer.object(FIELDS));
            count += decoder.decode(joined.array(), start, joined.length() - start) == null ? 1 : 0;
        }
        try (BufferAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            Column whole = workspace.newColumn(FIELDS.get(struct).type());
            Column[] parts = new Column[members.size()];
            parts[part] = workspace.newColumn(members.get(part).type());
            String[] wholeGaps = new String[count];
            String[] partGaps = new String[count];
            decoder.append(struct, whole, noting(wholeGaps));
            decoder.appendParts(struct, parts, noting(partGaps));

            StructMembers expected = new StructMembers(part, parts[part].isWord());
            assertThat(parts[part].size()).isEqualTo(count);
            for (int row = 0; row < count; row++) {
                assertThat(partGaps[row]).isEqualTo(MISSING.equals(wholeGaps[row]) ? null : wholeGaps[row]);
                if (partGaps[row] == null) {
                    assertThat(Datum.of(parts[part].type(), parts[part].get(row, new Cell())))
                            .isEqualTo(Datum.of(parts[part].type(), expected.get(whole, row, new Cell())));
                }
            }
        }
    }

    private static String alone(byte[] json, IntPredicate isWanted) {
        FieldValues values = new FieldValues(FIELDS, isWanted);
        String malformed = FORMAT.newDecoder(values, SchemaCursor.none()).decode(json, 0, json.length);
        StringBuilder row = new StringBuilder();
        for (int field = 0; malformed == null && field < FIELDS.size(); field++) {
            if (isWanted.test(field)) {
                String gap = values.isPresent(field) ? values.problem(field) : MISSING;
                row.append(gap == null ? show(field, values.cell(field)) : gap).append('|');
            }
        }
        return malformed == null ? row.toString() : malformed;
    }

    /** The records lie end to end, so that reading past one would find more JSON, or the end of the array. */
    private static List<String> inRuns(List<byte[]> records, IntPredicate isWanted) {
        Bytes joined = new Bytes();
        records.forEach(joined::append);
        byte[] array = joined.toArray();
        Format.RunDecoder decoder = FORMAT.newRunDecoder(new FieldValues(FIELDS, isWanted));
        List<StringBuilder> rows = new ArrayList<>();
        List<StringBuilder> run = new ArrayList<>();
        int start = 0;
        for (byte[] json : records) {
            String malformed = decoder.decode(array, start, json.length);
            start += json.length;
            StringBuilder row = new StringBuilder(malformed == null ? "" : malformed);
            rows.add(row);
            if (malformed == null) {
                run.add(row);
            }
            if (decoder.isFull() || rows.size() == records.size()) {
                finish(decoder, isWanted, run);
            }
        }
        return rows.stream().map(StringBuilder::toString).toList();
    }

    private static void finish(Format.RunDecoder decoder, IntPredicate isWanted, List<StringBuilder> run) {
        try (BufferAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            Batch batch = workspace.newBatch(Field.types(FIELDS));
            for (int field = 0; field < FIELDS.size(); field++) {
                if (isWanted.test(field)) {
                    String[] gaps = new String[run.size()];
                    decoder.append(field, batch.column(field), noting(gaps));
                    for (int row = 0; row < run.size(); row++) {
                        String value = show(field, batch.column(field).get(row, new Cell()));
                        run.get(row)
                                .append(gaps[row] == null ? value : gaps[row])
                                .append('|');
                    }
                }
            }
        }
        decoder.clear();
        run.clear();
    }

    private static Format.Gaps noting(String[] gaps) {
        return new Format.Gaps() {
            @Override
            public void missing(int record) {
                gaps[record] = MISSING;
            }

            @Override
            public void bad(int record, String problem) {
                gaps[record] = problem;
            }
        };
    }

    private static String show(int field, Cell value) {
        return TextForm.show(Datum.of(FIELDS.get(field).type(), value), ZoneOffset.UTC);
    }

    /** Writes as a program does, but does something odd at one in {@code rarity} of its steps. */
    private record Writer(Random chance, int rarity) {
        boolean isOdd() {
            return chance.nextInt(rarity) == 0;
        }

        String object(List<Field> fields) {
            StringJoiner members = new StringJoiner(isOdd() ? ", " : ",", "{", isOdd() ? "\n}" : "}");
            for (Field usual : fields) {
                for (int copies = isOdd() ? 2 * chance.nextInt(2) : 1; copies > 0; copies--) {
                    Field field = isOdd() ? fields.get(chance.nextInt(fields.size())) : usual;
                    String name = isOdd() ? field.name().replace('i', chance.nextBoolean() ? 'I' : 'y') : field.name();
                    members.add("\"" + name + (isOdd() ? "\": " : "\":") + value(field.type()));
                }
            }
            return members.toString();
        }

        private String value(SqlType type) {
            if (isOdd()) {
                return ODD_VALUES.get(chance.nextInt(ODD_VALUES.size()));
            }
            return switch (type.kind()) {
                case INT4 -> Integer.toString(chance.nextInt() >> chance.nextInt(32));
                case INT8 -> Long.toString(chance.nextLong() >>> (1 + chance.nextInt(63)));
                case TEXT ->
                    "\"" + "a text of, say: {words} and [more] ".repeat(5).substring(chance.nextInt(176)) + "\"";
                case TIMESTAMP -> "\"2026-01-1" + chance.nextInt(2) + " 10:2" + chance.nextInt(10) + ":07.5\"";
                case ARRAY -> "[" + value(type.element()) + "]";
                default -> object(type.fields());
            };
        }
    }
}
