package io.frazil.core.option;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ByteSizesTest {
    @ParameterizedTest
    @CsvSource({"0, 0", "12 bytes, 12", "' 2 kB ', 2048", "512m, 536870912", "1Gi, 1073741824", "1 TiB, 1099511627776"})
    void readsASize(String text, long bytes) {
        assertThat(ByteSizes.parse(text)).hasValue(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "GB", "-1", "1.5g", "1 PB", "8388608 TB"})
    void refusesAnythingElse(String text) {
        assertThat(ByteSizes.parse(text)).isEmpty();
    }
}
