package io.frazil.functions;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class CallsTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(
            resources = {
                "calls.txt",
                "time/calls.txt",
                "format/calls.txt",
                "json/calls.txt",
                "array/calls.txt",
                "regex/calls.txt"
            },
            delimiterString = " => ",
            quoteCharacter = '`')
    void givesWhatPostgresGives(String call, String expected) {
        assertThat(Calls.outcome(call)).isEqualTo(expected);
    }
}
