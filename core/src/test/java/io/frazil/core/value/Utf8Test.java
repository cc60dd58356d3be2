package io.frazil.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import java.util.HexFormat;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8Test {
    @Property(seed = "11")
    void encodesAsTheJdkDoes(@ForAll String characters) {
        String text = characters.replace('\0', ' ') + "😀";
        Bytes encoded = Utf8.encode(text.toCharArray(), 0, text.length(), new Bytes());
        Utf8.validate(encoded.array(), 0, encoded.length());

        assertThat(encoded.toArray()).isEqualTo(text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({
        "6161610061616161, 0x00",
        "80, 0x80",
        "c080, 0xc0 0x80",
        "c328, 0xc3 0x28",
        "e282, 0xe2 0x82",
        "eda080, 0xed 0xa0 0x80",
        "f4908080, 0xf4 0x90 0x80 0x80"
    })
    void namesTheFirstBadSequence(String hex, String shown) {
        byte[] text = HexFormat.of().parseHex(hex);

        assertThatThrownBy(() -> Utf8.validate(text, 0, text.length))
                .hasMessage("invalid byte sequence for encoding \"UTF8\": " + shown);
    }

    @ParameterizedTest
    @ValueSource(chars = {0, 0xd83d, 0xde00})
    void refusesCharactersThatTextCannotHold(char character) {
        assertThatThrownBy(() -> Utf8.encode(new char[] {'a', character, 'b'}, 0, 3, new Bytes()))
                .isInstanceOf(SqlException.class);
    }
}
