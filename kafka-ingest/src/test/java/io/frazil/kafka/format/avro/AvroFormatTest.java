package io.frazil.kafka.format.avro;

import static io.frazil.kafka.format.Decoding.fields;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.kafka.LocalRegistry;
import io.frazil.kafka.format.Decoding;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.format.RegisteredSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records are written by Avro's own library, from its JSON encoding. Single quotes stand for double ones. */
class AvroFormatTest {
    private static final Options OPTIONS = new Options(Map.of("schema.registry", "http://127.0.0.1:1"));
    private static final AvroFormat FORMAT = AvroFormat.of(OPTIONS, ReaderSchema.NONE);
    private static final RegisteredSchema ORDER = record(1, """
            {'name': 'id', 'type': 'long'},
            {'name': 'note', 'type': ['null', 'string']},
            {'name': 'paid', 'type': 'boolean'},
            {'name': 'state', 'type': {'type': 'enum', 'name': 'State', 'symbols': ['NEW', 'DONE']}},
            {'name': 'lines', 'type': {'type': 'array', 'items': {'type': 'record', 'name': 'Line', 'fields': [
              {'name': 'sku', 'type': 'string'},
              {'name': 'price', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 6, 'scale': 2}}]}}},
            {'name': 'tags', 'type': {'type': 'map', 'values': 'double'}},
            {'name': 'either', 'type': ['null', 'int', 'string']},
            {'name': 'next', 'type': ['null', 'R']}""");
    private static final byte[] AN_ORDER = write(ORDER, """
            {'id': 7, 'note': {'string': 'é'}, 'paid': true, 'state': 'DONE',
             'lines': [{'sku': 'a', 'price': '\\u0004\\u00d2'}, {'sku': 'b', 'price': '\\u00ff'}],
             'tags': {'x': 1.5}, 'either': {'int': 3},
             'next': {'R': {'id': 8, 'note': null, 'paid': false, 'state': 'NEW', 'lines': [], 'tags': {},
                            'either': null, 'next': null}}}""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'int'                                                    | -5                  | integer | -5
            'long'                                                   | 9223372036854775807 | bigint | 9223372036854775807
            'float'                                                  | 0.1                 | real | 0.1
            'bytes'                                                  | '\\u0000\\u00ff'    | bytea | \\x00ff
            {'type':'fixed','name':'F','size':2}                     | 'ab'                | bytea | \\x6162
            {'type':'int','logicalType':'date'}                      | -1                  | date | 1969-12-31
            {'type':'int','logicalType':'time-millis'}               | 1500                | time without time zone | 00:00:01.5
            {'type':'long','logicalType':'time-micros'}              | 1                   | time without time zone | 00:00:00.000001
            {'type':'long','logicalType':'timestamp-millis'}         | 1001                | timestamp with time zone | 1970-01-01 00:00:01.001+00
            {'type':'long','logicalType':'timestamp-nanos'}          | -1600               | timestamp with time zone | 1969-12-31 23:59:59.999998+00
            {'type':'long','logicalType':'local-timestamp-micros'}   | 1                   | timestamp without time zone | 1970-01-01 00:00:00.000001
            {'type':'long','logicalType':'unheard-of'}               | 1                   | bigint | 1
            {'type':'string','logicalType':'uuid'}                   | 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' | uuid | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            {'type':'fixed','name':'F','size':16,'logicalType':'uuid'} | '0123456789abcdef' | uuid | 30313233-3435-3637-3839-616263646566
            {'type':'fixed','name':'F','size':12,'logicalType':'duration'} | '\\u0001\\u0000\\u0000\\u0000\\u0002\\u0000\\u0000\\u0000\\u0003\\u0000\\u0000\\u0000' | interval | 1 mon 2 days 00:00:00.003
            {'type':'bytes','logicalType':'decimal','precision':30,'scale':3} | '\\u0001\\u0000\\u0000\\u0000\\u0000\\u0000\\u0000\\u0000\\u0000' | numeric(30,3) | 18446744073709551.616
            {'type':'bytes','logicalType':'big-decimal'}             | '\\u0002\\u007f\\u0002' | numeric | 12.7
            {'type':'int','connect.type':'int16'}                    | 3                   | smallint | 3
            {'type':'int','connect.name':'io.debezium.time.Date'}    | 20484               | date | 2026-01-31
            {'type':'long','connect.name':'io.debezium.time.MicroTimestamp'} | 9223372036825200000 | timestamp without time zone | infinity
            {'type':'string','connect.name':'io.debezium.time.ZonedTimestamp'} | '2026-01-31T13:00:00+01:00' | timestamp with time zone | 2026-01-31 12:00:00+00
            {'type':'string','connect.name':'io.debezium.data.Json'} | '[1,2]'             | jsonb | [1, 2]
            {'type':'bytes','connect.name':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'2'}} | '\\u00ff' | numeric | -0.01
            {'type':'record','name':'io.debezium.data.VariableScaleDecimal','fields':[{'name':'scale','type':'int'},{'name':'value','type':'bytes'}]} | {'scale':1,'value':'a'} | numeric | 9.7
            {'type':'array','items':['null','int']}                  | [{'int':1},null]    | integer[] | {1,NULL}
            {'type':'array','items':{'type':'array','items':'int'}}  | [[1],[]]            | jsonb | [[1], []]
            """)
    void eachTypeHasItsColumn(String type, String value, String columnType, String shown) {
        RegisteredSchema schema = record(1, "{'name': 'v', 'type': " + type + "}");
        List<Field> columns = FORMAT.fieldsOf(schema, List.of());

        assertThat(columns.get(0).type()).hasToString(columnType);
        assertThat(read(FORMAT, columns, schema, "{'v': " + value + "}")).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'int'                                            | 5             | NUMERIC     | 5
            'long'                                           | 5             | INT2        | 5
            'long'                                           | 40000         | INT2        | smallint out of range
            'long'                                           | 1769860800000 | TIMESTAMPTZ | 2026-01-31 12:00:00+00
            'long'                                           | 12345         | TIMESTAMPTZ | the unit of this time is unclear
            'double'                                         | 2.0           | INT4        | 2
            'double'                                         | 2.5           | INT4        | a whole number is expected
            'double'                                         | 0.1           | NUMERIC     | 0.1
            'boolean'                                        | true          | TEXT        | true
            'boolean'                                        | true          | INT4        | cannot be read as integer
            'string'                                         | '12'          | INT8        | 12
            'string'                                         | '01/02/2026'  | DATE        | year first
            'string'                                         | 'a\\u0000'    | TEXT        | 0x00
            'string'                                         | 'a\\u0000'    | BYTEA       | \\x6100
            'string'                                         | 'a'           | JSONB       | "a"
            'bytes'                                          | 'ab'          | TEXT        | ab
            ['int','string']                                 | {'int':4}     | TEXT        | 4
            {'type':'long','logicalType':'timestamp-millis'} | 5             | INT8        | 5
            {'type':'long','logicalType':'timestamp-millis'} | 5             | DATE        | cannot be read as date
            {'type':'long','logicalType':'timestamp-millis'} | 9223372036854775807 | TIMESTAMP | out of range
            """)
    void aDeclaredTypeTakesWhatItCanHold(String type, String value, TypeKind declared, String outcome) {
        RegisteredSchema schema = record(1, "{'name': 'V', 'type': " + type + "}");

        String read = read(FORMAT, fields("v", SqlType.of(declared)), schema, "{'V': " + value + "}");

        assertThat(read.startsWith("!") && read.contains(outcome) ? outcome : read)
                .isEqualTo(outcome);
    }

    @Test
    void aDecimalIsNeverRounded() {
        RegisteredSchema schema =
                record(1, "{'name': 'v', 'type': {'type':'bytes','logicalType':'decimal','precision':6,'scale':2}}");
        List<Field> tenths = fields("v", SqlType.numeric(6, 1));

        assertThat(read(FORMAT, tenths, schema, "{'v': 'd'}")).isEqualTo("1.0");
        assertThat(read(FORMAT, tenths, schema, "{'v': 'e'}")).contains("would round 1.01");
    }

    @Test
    void nestedValuesBecomeStructsArraysAndJson() {
        List<Field> columns = FORMAT.fieldsOf(ORDER, List.of());
        Decoding decoding = new Decoding(FORMAT, columns, field -> field < 7, ORDER);

        assertThat(Field.types(columns))
                .hasToString(
                        "[bigint, text, boolean, text, struct<sku text, price numeric(6,2)>[], jsonb, jsonb, jsonb]");
        assertThat(decoding.read(AN_ORDER)).isEqualTo("7|é|t|DONE|{\"(a,12.34)\",\"(b,-0.01)\"}|{\"x\": 1.5}|3");
        assertThat(decoding.whole(AN_ORDER)).contains("\"next\": {\"id\": 8, \"next\": null", "\"price\": 12.34");
    }

    @Test
    void writersMayAddRemoveReorderPromoteAndRenameFields() {
        RegisteredSchema older = record(1, "{'name': 'gone', 'type': 'string'}, {'name': 'qty', 'type': 'int'}");
        RegisteredSchema own = record(2, """
                {'name': 'quantity', 'type': 'long', 'aliases': ['qty']},
                {'name': 'unit', 'type': 'string', 'default': 'kg'},
                {'name': 'note', 'type': 'string'}""");
        RegisteredSchema newer = record(3, """
                {'name': 'remark', 'type': 'bytes', 'aliases': ['note']},
                {'name': 'extra', 'type': {'type': 'array', 'items': 'long'}},
                {'name': 'quantity', 'type': 'double'}""");
        AvroFormat format = AvroFormat.of(OPTIONS, new ReaderSchema(3, List.of(own)));
        List<Field> columns =
                fields("quantity", SqlType.INT8, "unit", SqlType.TEXT, "note", SqlType.TEXT, "remark", SqlType.TEXT);
        Decoding decoding = new Decoding(format, columns, field -> true, older, own, newer);

        assertThat(decoding.read(write(older, "{'gone': 'x', 'qty': 1}"))).isEqualTo("1|kg|null|null");
        assertThat(decoding.read(write(own, "{'quantity': 2, 'unit': 'g', 'note': 'n'}")))
                .isEqualTo("2|g|n|null");
        assertThat(decoding.read(write(newer, "{'remark': 'r', 'extra': [1], 'quantity': 3}")))
                .isEqualTo("3|kg|r|r");
    }

    @Test
    void aRowUnderAFieldAndAKeyOfOneValueAreRead() {
        FieldValues next = new FieldValues(fields("id", SqlType.INT4, "other", SqlType.INT4), field -> true);
        FieldValues envelope = new FieldValues(fields("next", SqlType.JSONB), field -> true);
        envelope.nest(0, next);
        RegisteredSchema keySchema = new RegisteredSchema(2, "AVRO", "\"long\"", List.of());
        FieldValues key = new FieldValues(fields("id", SqlType.INT4), field -> true);
        byte[] aKey = write(keySchema, "9");

        assertThat(FORMAT.newDecoder(envelope, Decoding.cursorOver(ORDER)).decode(AN_ORDER, 0, AN_ORDER.length))
                .isNull();
        assertThat(FORMAT.newKeyDecoder(key, Decoding.cursorOver(keySchema)).decode(aKey, 0, aKey.length))
                .isNull();

        assertThat(envelope.cell(0).isNull()).isFalse();
        assertThat(next.cell(0).getLong()).isEqualTo(8);
        assertThat(next.isPresent(1)).isFalse();
        assertThat(key.cell(0).getLong()).isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'string'                        | feffffffffffffff7f     | is cut short
            'string'                        | 01                     | is cut short
            'long'                          | ffffffffffffffffffffff | more than ten bytes
            'long'                          | 0202                   | 1 more bytes
            ['null','long']                 | 04                     | choice 2
            {'type':'array','items':'null'} | feffffffffffffff7f00   | more items than its bytes can hold
            'R'                             | 00                     | nested more than 200 levels
            'Nowhere'                       | 00                     | schema 1 is not valid
            """)
    void hostileRecordsAreMalformed(String type, String hex, String reason) {
        RegisteredSchema schema = record(1, "{'name': 'v', 'type': " + type + "}");
        byte[] record = LocalRegistry.frame(1, HexFormat.of().parseHex(hex));

        assertThat(new Decoding(FORMAT, fields("v", SqlType.JSONB), field -> true, schema).read(record))
                .startsWith("the value")
                .contains(reason);
    }

    @Test
    void aRecordNeedsItsFramingAndASchemaOfItsKind() {
        RegisteredSchema protobuf = new RegisteredSchema(2, "PROTOBUF", "message M {}", List.of());
        Decoding decoding = new Decoding(FORMAT, fields("id", SqlType.INT8), field -> true, ORDER, protobuf);

        assertThat(decoding.read("{\"id\": 1}".getBytes(UTF_8))).contains("does not start with a zero byte");
        assertThat(decoding.read(LocalRegistry.frame(9, new byte[1])))
                .contains("schema 9, which the registry does not");
        assertThat(decoding.read(LocalRegistry.frame(2, new byte[1]))).contains("of type PROTOBUF, not AVRO");
    }

    @Property(tries = 60, seed = "7")
    void damagedRecordsMeanTheSameToEveryReader(@ForAll long seed) {
        Decoding.assertReadersAgree(FORMAT, FORMAT.fieldsOf(ORDER, List.of()), AN_ORDER, seed, ORDER);
    }

    private static String read(AvroFormat format, List<Field> columns, RegisteredSchema schema, String json) {
        return new Decoding(format, columns, field -> true, schema).read(write(schema, json));
    }

    private static RegisteredSchema record(int id, String fields) {
        String text = "{'type': 'record', 'name': 'R', 'fields': [" + fields + "]}";
        return new RegisteredSchema(id, "AVRO", text.replace('\'', '"'), List.of());
    }

    private static byte[] write(RegisteredSchema registered, String json) {
        Schema schema = new Schema.Parser().parse(registered.text());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            Object datum = new GenericDatumReader<>(schema)
                    .read(null, DecoderFactory.get().jsonDecoder(schema, json.replace('\'', '"')));
            new GenericDatumWriter<>(schema).write(datum, EncoderFactory.get().directBinaryEncoder(out, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return LocalRegistry.frame(registered.id(), out.toByteArray());
    }
}
