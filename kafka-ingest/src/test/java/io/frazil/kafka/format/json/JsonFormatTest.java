package io.frazil.kafka.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFormatTest {
    private static final SqlType POINT =
            SqlType.structOf(List.of(new Field("x", SqlType.INT4), new Field("tags", SqlType.arrayOf(SqlType.TEXT))));
    private static final List<Field> ORDER = List.of(
            new Field("id", SqlType.INT8),
            new Field("region", SqlType.TEXT),
            new Field("point", POINT),
            new Field("extra", SqlType.JSONB));
    private static final Map<String, SqlType> TYPES = Map.of(
            "money", SqlType.numeric(12, 2),
            "code", SqlType.VARCHAR.withPrecision(3),
            "seconds", SqlType.TIMESTAMPTZ.withPrecision(0),
            "point", POINT,
            "points", SqlType.arrayOf(POINT));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INT8        | 9223372036854775807                 | 9223372036854775807
            INT8        | -9223372036854775808.0              | -9223372036854775808
            INT8        | " 42 "                              | 42
            INT4        | 1.0                                 | 1
            INT4        | "1e3"                               | 1000
            INT4        | 1200E-2                             | 12
            INT2        | -0                                  | 0
            FLOAT8      | 0.1                                 | 0.1
            FLOAT8      | "-Infinity"                         | -Infinity
            FLOAT4      | 1e10                                | 1e+10
            NUMERIC     | 12345678901234567890.12345678901230 | 12345678901234567890.12345678901230
            money       | "19.995"                            | 20.00
            BOOLEAN     | true                                | t
            BOOLEAN     | "FALSE"                             | f
            BOOLEAN     | 1                                   | t
            TEXT        | "Zürich \\ud83d\\ude00 \\"\\/"      | Zürich 😀 "/
            TEXT        | "日本"                              | 日本
            TEXT        | -1.50e3                             | -1.50e3
            TEXT        | false                               | false
            TEXT        | null                                | null
            BYTEA       | "\\\\x00ff"                         | \\x00ff
            UUID        | "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11" | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            TIME        | "12:30:00.5"                        | 12:30:00.5
            INTERVAL    | "PT90M"                             | 01:30:00
            DATE        | "2026-01-31"                        | 2026-01-31
            DATE        | 20484                               | 2026-01-31
            DATE        | 20260131                            | 2026-01-31
            DATE        | 1769860800000                       | 2026-01-31
            TIMESTAMP   | "2026-01-31T12:00:00Z"              | 2026-01-31 12:00:00
            TIMESTAMPTZ | "2026-01-31T13:00:00.123456+01:00"  | 2026-01-31 12:00:00.123456+00
            TIMESTAMPTZ | "2026-01-31 12:00"                  | 2026-01-31 12:00:00+00
            TIMESTAMPTZ | "2026/01/31 12:00:00 UTC"           | 2026-01-31 12:00:00+00
            TIMESTAMPTZ | "2026-01-31T13:00+01:00[Europe/Paris]" | 2026-01-31 12:00:00+00
            TIMESTAMPTZ | "2026-01-31 07:00:00.5 -0500 EST"   | 2026-01-31 12:00:00.5+00
            TIMESTAMPTZ | "2026-01-31 12:00:00,25"            | 2026-01-31 12:00:00.25+00
            TIMESTAMPTZ | "20260131T120000Z"                  | 2026-01-31 12:00:00+00
            TIMESTAMPTZ | "Sat, 31 Jan 2026 12:00:00 GMT"     | 2026-01-31 12:00:00+00
            TIMESTAMPTZ | 1769860800                          | 2026-01-31 12:00:00+00
            TIMESTAMPTZ | 1769860800.25                       | 2026-01-31 12:00:00.25+00
            TIMESTAMPTZ | "1769860800001"                     | 2026-01-31 12:00:00.001+00
            TIMESTAMPTZ | 1.769860800001E12                   | 2026-01-31 12:00:00.001+00
            TIMESTAMPTZ | 1769860800000001                    | 2026-01-31 12:00:00.000001+00
            TIMESTAMPTZ | 1769860800000001999                 | 2026-01-31 12:00:00.000002+00
            TIMESTAMPTZ | 253402300799                        | 9999-12-31 23:59:59+00
            TIMESTAMPTZ | 253402210800000                     | 9999-12-30 23:00:00+00
            TIMESTAMPTZ | 253402300799999999                  | 9999-12-31 23:59:59.999999+00
            TIMESTAMPTZ | 253402214500                        | 1978-01-11 21:30:14.5+00
            TIMESTAMPTZ | 9223372036825200000                 | infinity
            TIMESTAMP   | -9223372036832400000                | -infinity
            TIMESTAMPTZ | 0                                   | 1970-01-01 00:00:00+00
            seconds     | 1769860800600                       | 2026-01-31 12:00:01+00
            JSONB       | {"b":[1.50,null],"a":"x"}           | {"a": "x", "b": [1.50, null]}
            JSONB       | "{}"                                | "{}"
            point       | {"TAGS":["a",null,1],"z":{},"x":"2"} | (2,"{a,NULL,1}")
            points      | [{"x":1},null,{}]                   | {"(1,)",NULL,"(,)"}
            """)
    void aValueIsReadAsItsProducerMeantIt(String type, String json, String expected) {
        assertThat(readValue(type, json, Options.NONE)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INT4        | 1.5                     | a whole number is expected
            INT4        | "abc"                   | a whole number is expected
            INT4        | ""                      | a whole number is expected
            INT4        | true                    | a whole number is expected
            INT4        | 2147483648              | out of range
            INT2        | 4e4                     | out of range
            INT8        | 1e100000                | out of range
            INT8        | [1,[2]]                 | a scalar is expected
            FLOAT8      | 1e999                   | out of range
            money       | 1e10                    | numeric field overflow
            BOOLEAN     | 2                       | invalid input syntax
            TEXT        | "a\\u0000"              | cannot be converted to text
            TEXT        | "\\ud800"               | surrogate
            TEXT        | {"a":"}"}               | a scalar is expected
            code        | "long"                  | too long
            TIME        | 1200                    | a string is expected
            TIMESTAMPTZ | 86400                   | unit of this time is unclear
            TIMESTAMPTZ | -1769860800             | unit of this time is unclear
            TIMESTAMPTZ | 20260131120000          | unit of this time is unclear
            TIMESTAMPTZ | "01/02/2026"            | year first
            TIMESTAMPTZ | "26-01-02"              | year first
            TIMESTAMPTZ | "1 Jan 26 12:00 +0100"  | year first
            TIMESTAMPTZ | "now"                   | year first
            TIMESTAMPTZ | "2026-02-30T00:00:00Z"  | out of range
            JSONB       | [{"a":"\\u0000"},2]     | cannot be converted to text
            point       | "(1,)"                  | an object is expected
            points      | [{"x":1},{"x":"?"},{}]  | field "x" cannot hold "?"
            """)
    void aBadValueIsQuotedWithItsReason(String type, String json, String reason) {
        assertThat(readValue(type, json, Options.NONE))
                .startsWith("cannot hold " + json + ": ")
                .contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timestamptz.handling.mode | second     | TIMESTAMPTZ | -86400     | 1969-12-31 00:00:00+00
            timestamptz.handling.mode | milli      | TIMESTAMPTZ | 1769860800 | 1970-01-21 11:37:40.8+00
            timestamptz.handling.mode | micro      | TIMESTAMP   | 5          | 1970-01-01 00:00:00.000005
            timestamptz.handling.mode | nano       | TIMESTAMP   | 5000       | 1970-01-01 00:00:00.000005
            timestamptz.handling.mode | second     | TIMESTAMP   | 1e18       | timestamp out of range
            timestamptz.handling.mode | utc_string | TIMESTAMP   | 1769860800 | a string is expected
            bytea.handling.mode       | base64     | BYTEA       | "AP8="     | \\x00ff
            bytea.handling.mode       | base64     | BYTEA       | "?"        | it is not base64
            """)
    void aDeclaredModeWins(String option, String mode, String type, String json, String expected) {
        assertThat(readValue(type, json, new Options(Map.of(option, mode)))).endsWith(expected);
    }

    @Test
    void membersAreMatchedByNameHoweverTheyCome() {
        Reader reader = new Reader(ORDER, field -> field < 2, Options.NONE);
        assertThat(reader.read("{\"id\":1,\"region\":\"eu\"}")).isEqualTo("1|eu");
        assertThat(reader.read("{}")).isEqualTo("null|null");
        assertThat(reader.read("{\"region\":\"eu\",\"more\":{\"id\":[2]},\"\":0,\"id\":1}"))
                .isEqualTo("1|eu");
        assertThat(reader.read("{\"id\":\"bad\",\"id\":2,\"region\":\"a\",\"region\":null}"))
                .isEqualTo("2|null");
        assertThat(reader.read("{\"ID\":1,\"Region\":\"eu\"}")).isEqualTo("1|eu");
        assertThat(reader.read("{\"ID\":1,\"id\":2,\"Id\":3,\"\\u0072egion\":\"eu\"}"))
                .isEqualTo("2|eu");
        assertThat(reader.read("\ufeff \r\n{ \"id\" : 1 ,\t\"😀\": 2}\r\n")).isEqualTo("1|null");
    }

    @Test
    void aNameBelongsToItsExactColumnEvenIfThatIsNotRead() {
        List<Field> fields = List.of(new Field("id", SqlType.INT4), new Field("ID", SqlType.INT4));
        assertThat(new Reader(fields, field -> field == 0, Options.NONE).read("{\"ID\":1}"))
                .isEqualTo("null");
    }

    @Test
    void aMalformedRecordHasAReasonAndLeavesTheNextAlone() {
        Reader reader = new Reader(ORDER, field -> field == 0, Options.NONE);
        Map.of(
                        " ".getBytes(UTF_8), "is empty",
                        "[{\"id\":1}]".getBytes(UTF_8), "is not a JSON object",
                        "\"text".getBytes(UTF_8), "is not a JSON object",
                        "{\"id\":1}{\"id\":2}".getBytes(UTF_8), "has more after its JSON object",
                        "{\"id\":1,\"region\":\"e".getBytes(UTF_8), "it ends too soon",
                        "{\"id\":1,\"other\":NaN}".getBytes(UTF_8), "byte 17 is 'N', where a value is expected",
                        "{\"id\":1]".getBytes(UTF_8), "where ',' or '}' is expected",
                        "{\"region\":\"é\"}".getBytes(ISO_8859_1), "0xe9 0x22 0x7d",
                        "{}".getBytes(UTF_16), "0xfe",
                        ("{\"a\":" + "[".repeat(100_000)).getBytes(UTF_8), "more than 1000 levels deep")
                .forEach((record, reason) -> {
                    assertThat(reader.read(record)).startsWith("!the value ").endsWith(reason);
                    assertThat(reader.read("{\"id\":7}")).isEqualTo("7");
                });
    }

    @Property(tries = 40, seed = "1")
    void aRecordReadsTheSameWhateverCameBeforeAndWhoeverElseReadsIt(@ForAll long seed) {
        Random chance = new Random(seed);
        byte[] alphabet = "{}[]\",:\\ u0-e.9nat\n\0".getBytes(UTF_8);
        Reader all = new Reader(ORDER, field -> true, Options.NONE);
        Reader idOnly = new Reader(ORDER, field -> field == 0, Options.NONE);
        for (int attempt = 0; attempt < 200; attempt++) {
            byte[] record = """
                    {"region":"é\\n","point":{"x":-1.0,"tags":["a\\u00e9",true]},"extra":[{"k":1e2},"v"],"id":12}""".getBytes(UTF_8);
            for (int changes = chance.nextInt(3); changes > 0; changes--) {
                record[chance.nextInt(record.length)] = alphabet[chance.nextInt(alphabet.length)];
            }
            String alone = new Reader(ORDER, field -> true, Options.NONE).read(record);
            assertThat(all.read(record)).isEqualTo(alone);
            assertThat(alone).startsWith(idOnly.read(record));
        }
    }

    @Property(tries = 40, seed = "2")
    void aRecordIsMalformedExactlyWhenJacksonSaysSoAndItsTextIsJacksons(@ForAll long seed) throws IOException {
        Random chance = new Random(seed);
        byte[] alphabet = "{}[]\",:\\/ u01-+eE.9natfl\n\t".getBytes(UTF_8);
        JsonMapper jackson = JsonMapper.builder()
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
        Reader reader = new Reader(ORDER, field -> field < 2, Options.NONE);
        for (int attempt = 0; attempt < 500; attempt++) {
            byte[] record = """
                    {"id":-120,"other":[{"k":1.5e+2,"":{}},[],null,false,0],"region":"a\\t\\ud83d\\ude00\\"b\\u20ac"}""".getBytes(UTF_8);
            for (int changes = chance.nextInt(3); changes > 0; changes--) {
                record[chance.nextInt(record.length)] = alphabet[chance.nextInt(alphabet.length)];
            }
            String row = reader.read(record);
            if (row.startsWith("!")) {
                assertThatThrownBy(() -> jackson.readValue(record, ObjectNode.class), row)
                        .isInstanceOf(IOException.class);
            } else if (jackson.readTree(record).path("region").isTextual() && !row.contains("cannot hold")) {
                assertThat(row)
                        .endsWith("|" + jackson.readTree(record).get("region").textValue());
            }
        }
    }

    /** Also checks that the member after the value is read. */
    private static String readValue(String typeName, String json, Options options) {
        SqlType type = TYPES.containsKey(typeName) ? TYPES.get(typeName) : SqlType.of(TypeKind.valueOf(typeName));
        Reader reader =
                new Reader(List.of(new Field("v", type), new Field("next", SqlType.INT4)), field -> true, options);
        String row = reader.read("{\"v\":" + json + ",\"next\":7}");
        assertThat(row).endsWith("|7");
        assertThat(reader.read("{\"next\":7, \"v\": " + json + " }")).isEqualTo(row);
        assertThat(reader.read("{\"next\":7,\"v\":" + json + "}")).isEqualTo(row);
        return row.substring(0, row.length() - 2);
    }

    private static final class Reader {
        private final FieldValues values;
        private final Format.Decoder decoder;

        Reader(List<Field> fields, IntPredicate wanted, Options options) {
            values = new FieldValues(fields, wanted);
            decoder = JsonFormat.of(options).newDecoder(values, SchemaCursor.none());
        }

        String read(String record) {
            return read(record.getBytes(UTF_8));
        }

        /** Reads the record from among bytes that would complete it, if the decoder looked at them. */
        String read(byte[] record) {
            byte[] surrounded =
                    Bytes.ofUtf8("{\"").append(record).appendUtf8("\"}]}\"}]}").toArray();
            String malformed = decoder.decode(surrounded, 2, record.length);
            if (malformed != null) {
                return "!" + malformed;
            }
            StringJoiner row = new StringJoiner("|");
            for (int field = 0; field < values.fields().size(); field++) {
                if (values.isWanted(field)) {
                    row.add(values.problem(field) != null ? values.problem(field) : show(field));
                }
            }
            return row.toString();
        }

        private String show(int field) {
            return TextForm.show(Datum.of(values.fields().get(field).type(), values.cell(field)), ZoneOffset.UTC);
        }
    }
}
