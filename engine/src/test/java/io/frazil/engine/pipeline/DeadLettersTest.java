package io.frazil.engine.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class DeadLettersTest {
    @Test
    void lettersInAJournalOfFormatOneGetNullsForTheLaterColumns() {
        String letter = "02" + "0273" + "0274" + "01" + "0205" + "00" + "0278" + "00" + "0209" + "03abcd";
        Bytes widened = DeadLetters.widened(Bytes.copyOf(HexFormat.of().parseHex(letter + letter)));
        assertThat(HexFormat.of().formatHex(widened.toArray())).isEqualTo(letter + "0000" + letter + "0000");
    }
}
