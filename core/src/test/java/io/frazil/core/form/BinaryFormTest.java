package io.frazil.core.form;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinaryFormTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int2 | -2 | fffe
            float4 | 1.5 | 3fc00000
            numeric | -12345.60 | 0003000140000002000109291770
            numeric | 0.00001 | 0001fffe0000000503e8
            date | 2000-01-02 | 00000001
            date | -infinity | 80000000
            timestamptz | 1999-12-31 23:59:59.999999Z | ffffffffffffffff
            interval | 1 mon 2 days 3 us | 00000000000000030000000200000001
            jsonb | [1] | 015b315d
            int2[] | {} | 000000000000000000000015
            int2[] | {7,NULL} | 0000000100000001000000150000000200000001000000020007ffffffff
            pair | (,a) | 0000000200000017ffffffff000000190000000161
            """)
    void sendsWhatPostgresSends(String typeName, String text, String hex) {
        SqlType type = TextFormTest.type(typeName);
        Bytes sent = new Bytes();
        BinaryForm.of(type).send(TextForm.parse(type, text, ZoneOffset.UTC).toCell(), sent);

        assertThat(HexFormat.of().formatHex(sent.toArray())).isEqualTo(hex);
    }
}
