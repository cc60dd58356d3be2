package io.frazil.kafka.format.protobuf;

import static io.frazil.kafka.format.Decoding.fields;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.LocalRegistry;
import io.frazil.kafka.format.Decoding;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.format.RegisteredSchema;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records are spelled in hexadecimal, by the rules of Protobuf's encoding. */
class ProtobufFormatTest {
    private static final ProtobufFormat FORMAT = format(ReaderSchema.NONE);
    private static final RegisteredSchema ORDER = new RegisteredSchema(
            1,
            "PROTOBUF",
            """
            syntax = "proto3";
            package shop.v1;
            import "common.proto";
            import "google/protobuf/timestamp.proto";
            option java_multiple_files = true;
            enum Unused { U = 0; }
            // An order.
            message Order {
              int64 id = 1;
              oneof payer { string person = 2; int32 company = 3; }
              repeated sint32 steps = 4 [packed = true];
              repeated Line lines = 5;
              map<int32, common.Place> places = 6;
              google.protobuf.Timestamp at = 7;
              Order next = 8;
              Line best = 300;
              enum Kind { PLAIN = 0; }
              message Line { string sku = 1; optional uint32 count = 2; }
            }
            message Refund { int64 id = 2; }
            """,
            List.of(new RegisteredSchema.Import(
                    "common.proto",
                    "syntax = 'proto3'; package common; message Place { string city = 1; }"
                            + " message Unused { not.Imported other = 1; }")));
    private static final byte[] AN_ORDER = frame(
            1, "00 0807 120161 1803 22020102 2a030a0178 2003 2a050a01791005 3207080212030a017a 3a0408011001 42020808");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int32                       | 08ffffffffffffffffff01 | integer | -1
            int32                       | ``                     | integer | 0
            optional int32              | ``                     | integer | null
            int32                       | 0801 0802              | integer | 2
            uint32                      | 08ffffffff0f           | bigint | 4294967295
            uint64                      | 08ffffffffffffffffff01 | numeric(20,0) | 18446744073709551615
            sint64                      | 0803                   | bigint | -2
            fixed32                     | 0dffffffff             | bigint | 4294967295
            sfixed64                    | 09feffffffffffffff     | bigint | -2
            float                       | 0d0000c03f             | real | 1.5
            double                      | 09000000000000f83f     | double precision | 1.5
            bool                        | 0801                   | boolean | t
            string                      | 0a02c3a9 1005 1b08011c | text | é
            bytes                       | 0a01ff                 | bytea | \\xff
            E                           | 0801                   | text | ONE
            E                           | ``                     | text | ZERO
            E                           | 0809                   | text | 9
            repeated E                  | 0a020100 0a00 0801     | text[] | {ONE,ZERO,ONE}
            repeated string             | ``                     | text[] | {}
            map<string, int32>          | 0a050a01611001 0a030a0162 | jsonb | {"a": 1, "b": 0}
            google.protobuf.Timestamp   | 0a05080110e807         | timestamp with time zone | 1970-01-01 00:00:01.000001+00
            google.protobuf.Timestamp   | ``                     | timestamp with time zone | null
            google.protobuf.Duration    | 0a02085a               | interval | 00:01:30
            google.protobuf.Int32Value  | 0a00                   | integer | 0
            .google.protobuf.StringValue | 0a030a0161            | text | a
            google.protobuf.Struct      | 0a0d0a0b0a0161120632040a022001 | jsonb | {"a": [true]}
            google.protobuf.Any         | 0a030a0174             | struct<type_url text, value bytea> | (t,"\\\\x")
            google.type.Date            | 0a0708ea0f1001181f     | date | 2026-01-31
            google.type.TimeOfDay       | 0a04080c101e           | time without time zone | 12:30:00
            confluent.type.Decimal      | 0a060a0204d21802       | numeric | 12.34
            """)
    void eachTypeHasItsColumn(String type, String hex, String columnType, String shown) {
        RegisteredSchema schema =
                schema(1, "syntax = 'proto3'; enum E { ZERO = 0; ONE = 1; } message M { " + type + " v = 1; }");
        List<Field> columns = FORMAT.fieldsOf(schema, List.of());

        assertThat(columns.get(0).type()).hasToString(columnType);
        assertThat(new Decoding(FORMAT, columns, field -> true, schema).read(frame(1, "00" + hex)))
                .isEqualTo(shown);
    }

    @Test
    void fieldsComeInAnyOrderAndTheLastOfAOneofCounts() {
        List<Field> columns = FORMAT.fieldsOf(ORDER, List.of());
        Decoding decoding = new Decoding(FORMAT, columns, field -> field < 7, ORDER);

        assertThat(columns.stream().map(Field::name))
                .containsExactly("id", "person", "company", "steps", "lines", "places", "at", "next", "best");
        assertThat(decoding.read(AN_ORDER))
                .isEqualTo("7|null|3|{-1,1,-2}|{\"(x,)\",\"(y,5)\"}|{\"2\": {\"city\": \"z\"}}|1970-01-01 00:00:01+00");
        assertThat(decoding.whole(AN_ORDER)).contains("\"at\": \"1970-01-01T00:00:01+00:00\"", "\"id\": 8");
    }

    @Test
    void aMessageThatComesTwiceIsMerged() {
        Decoding best = new Decoding(FORMAT, FORMAT.fieldsOf(ORDER, List.of()), field -> field == 8, ORDER);

        assertThat(best.read(frame(1, "00 e212030a0178 0801 e212021004"))).isEqualTo("(x,4)");
    }

    @Test
    void indexesSayWhichMessageARecordIs() {
        List<Field> columns = fields("id", SqlType.INT4, "sku", SqlType.TEXT);
        Decoding any = new Decoding(FORMAT, columns, field -> true, ORDER);
        Decoding refunds =
                new Decoding(format(ReaderSchema.NONE, "message", "shop.v1.Refund"), columns, f -> true, ORDER);

        assertThat(any.read(frame(1, "0202 1009"))).isEqualTo("9|null");
        assertThat(any.read(frame(1, "040000 0a0178"))).isEqualTo("null|x");
        assertThat(any.read(frame(1, "0204"))).contains("message index 2");
        assertThat(refunds.read(frame(1, "0202 1009"))).isEqualTo("9|null");
        assertThat(refunds.read(AN_ORDER)).isEqualTo("the value is a message shop.v1.Order, not shop.v1.Refund");
    }

    @Test
    void writersMayAddRemoveRenameAndWidenFields() {
        RegisteredSchema own = schema(1, """
                message M { required int32 id = 1; optional string name = 2; optional sint32 rank = 3 [default = -4]; }""");
        RegisteredSchema newer = schema(2, """
                message M { optional bool extra = 9; optional string title = 2; required int64 id = 1; }""");
        ProtobufFormat format = format(new ReaderSchema(3, List.of(own)));
        Decoding decoding = new Decoding(format, format.fieldsOf(own, List.of()), field -> true, own, newer);

        assertThat(decoding.read(frame(1, "00 0801"))).isEqualTo("1|null|-4");
        assertThat(decoding.read(frame(2, "00 4801 120161 0802"))).isEqualTo("2|a|-4");
        assertThat(decoding.read(frame(2, "00 088080808010"))).contains("integer out of range");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            00 12ffffffffffffffff7f | is cut short
            00 0a00                 | wire type 2 for field "id"
            00 0000                 | a field numbered 0
            00 4201 0801            | runs past the end
            00 7f                   | wire type 7
            01                      | no message indexes
            """)
    void hostileRecordsAreMalformed(String hex, String reason) {
        assertThat(new Decoding(FORMAT, fields("x", SqlType.INT4), field -> true, ORDER).read(frame(1, hex)))
                .startsWith("the value")
                .contains(reason);
    }

    @Test
    void deepNestingIsRefused() {
        Bytes nested = new Bytes();
        for (int level = 0; level < 500; level++) {
            nested = new Bytes().appendByte(0x42).appendVarint(nested.length()).append(nested);
        }
        RegisteredSchema deep = schema(2, "message M {".repeat(100_000));
        Decoding decoding = new Decoding(FORMAT, fields("next", SqlType.JSONB), field -> true, ORDER, deep);

        assertThat(decoding.read(frame(1, "00" + HexFormat.of().formatHex(nested.toArray()))))
                .contains("200 levels");
        assertThat(decoding.read(frame(1, "00" + "7b".repeat(100_000)))).contains("200 levels");
        assertThat(decoding.read(frame(2, "00"))).contains("schema 2 is not valid");
    }

    @Property(tries = 60, seed = "7")
    void damagedRecordsMeanTheSameToEveryReader(@ForAll long seed) {
        Decoding.assertReadersAgree(FORMAT, FORMAT.fieldsOf(ORDER, List.of()), AN_ORDER, seed, ORDER);
    }

    private static ProtobufFormat format(ReaderSchema own, String... option) {
        Map<String, String> options = new HashMap<>(Map.of("schema.registry", "http://127.0.0.1:1"));
        if (option.length > 0) {
            options.put(option[0], option[1]);
        }
        return ProtobufFormat.of(new Options(options), own);
    }

    private static RegisteredSchema schema(int id, String text) {
        return new RegisteredSchema(id, "PROTOBUF", text, List.of());
    }

    private static byte[] frame(int id, String hex) {
        return LocalRegistry.frame(id, HexFormat.of().parseHex(hex.replace(" ", "")));
    }
}
