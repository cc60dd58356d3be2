package io.frazil.kafka.format.csv;

import static io.frazil.kafka.format.Decoding.fields;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.format.Decoding;
import io.frazil.kafka.format.ReaderSchema;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvFormatTest {
    private static final List<Field> ORDER =
            fields("id", SqlType.INT8, "note", SqlType.TEXT, "at", SqlType.TIMESTAMPTZ, "added", SqlType.BOOLEAN);
    private static final CsvFormat FORMAT = format(Map.of());

    /** In the records, {@code <n>}, {@code <r>} and {@code <b>} stand for a line feed, a return and a byte-order mark. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            1,a,2026-01-31,true              # 1|a|2026-01-31 00:00:00+00|t
            <b>1,a,1769860800<r><n>          # 1|a|2026-01-31 12:00:00+00|null
            <b>"1","a ""b"", c",""           # 1|a "b", c|null|null
            1.0,"",                          # 1||null|null
            ,,                               # null|null|null|null
            ` 1 , a , <n><n>`                # 1| a |null|null
            1,5" disk,,,,                    # 1|5" disk|null|null
            <n>1,a,<n>,,<n>                  # 1|a|null|null
            Note,extra,at,ID<r><n>a,x,,1     # 1|a|null|null
            """)
    void aRowFillsTheColumns(String record, String shown) {
        assertThat(read(FORMAT, record)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            ``                  # the value is empty
            1;a;2026-01-31      # has 1 field where 3 are expected; is the option "delimiter" right?
            1,a,b,,true         # has 5 fields where 4 are expected
            1,"a,               # the value is not CSV
            1,"a"b,             # the value is not CSV
            1,a,<n>2,b,         # has more than one row
            id,note,at          # is a header and no row
            1.5,a,              # !cannot hold "1.5": a whole number is expected|a|
            1,a,01/02/2026      # 1|a|!cannot hold "01/02/2026"
            """)
    void whatCannotBeReadSaysWhy(String record, String reason) {
        assertThat(read(FORMAT, record)).contains(reason);
    }

    @Test
    void optionsChooseTheDelimiterAndRuleOutAHeader() {
        assertThat(read(format(Map.of("delimiter", "\\t")), "1\t\"a<n>b\"\t")).isEqualTo("1|a\nb|null|null");
        assertThat(read(format(Map.of("without_header", "true")), "id,note,at")).contains("|note|");
        assertThatThrownBy(() -> format(Map.of("delimiter", "||"))).hasMessageContaining("delimiter");
    }

    @Property(tries = 40, seed = "7")
    void damagedRecordsMeanTheSameToEveryReader(@ForAll long seed) {
        byte[] record = "12345,\"é \"\"quoted\"\",\n text\",2026-01-31T12:00:00Z,true\r\n".getBytes(UTF_8);
        Decoding.assertReadersAgree(FORMAT, ORDER, record, seed);
    }

    private static CsvFormat format(Map<String, String> options) {
        return CsvFormat.of(new Options(options), new ReaderSchema(3, List.of()));
    }

    private static String read(CsvFormat format, String record) {
        String text = record.replace("<n>", "\n").replace("<r>", "\r").replace("<b>", "\uFEFF");
        return new Decoding(format, ORDER, field -> true).read(text.getBytes(UTF_8));
    }
}
