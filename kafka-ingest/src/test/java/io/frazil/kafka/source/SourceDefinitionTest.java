package io.frazil.kafka.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.Sources;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceDefinitionTest {
    private static final SourceColumn ID = SourceColumn.declared("id", SqlType.INT8, false);

    @Test
    void brokersAndStartAreReadAsPeopleWriteThem() {
        SourceDefinition source = Sources.define(
                List.of(ID),
                "properties.bootstrap.servers",
                " a:9092 , PLAINTEXT://[::1]:9093",
                "scan.startup.mode",
                "Latest");
        assertThat(source.bootstrapServers()).isEqualTo("a:9092,PLAINTEXT://[::1]:9093");
        assertThat(source.startTimestamp()).isEqualTo(SourceDefinition.LATEST);
        assertThat(Sources.define(List.of(ID), "scan.startup.mode", "latest", "scan.startup.timestamp.millis", "5")
                        .startTimestamp())
                .isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({
        "connector, pulsar, 0A000, pulsar",
        "topic, a/b, 42602, invalid topic name",
        "topik, events, 22023, Did you mean \"topic\"",
        "properties.bootstrap.servr, a:1, 22023, Did you mean \"properties.bootstrap.server\"",
        "properties.bootstrap.server, localhost, 22023, host:port",
        "properties.bootstrap.server, a:99999, 22023, host:port",
        "properties.sasl.mechanism, PLAIN, 22023, needs option \"properties.bootstrap.server\"",
        "scan.startup.mode, newest, 22023, earliest"
    })
    void aBadOptionIsRefused(String key, String value, String state, String text) {
        assertRefused(() -> Sources.define(List.of(ID), key, value), state, text);
    }

    @ParameterizedTest
    @CsvSource({
        "MAXWELL, JSON, 0A000, FORMAT MAXWELL",
        "plain, parquet, 0A000, ENCODE PARQUET",
        ", , 42601, needs FORMAT"
    })
    void otherFormatsAreRefused(String format, String encode, String state, String text) {
        Options options = new Options(Map.of("connector", "kafka", "topic", "events"));
        assertRefused(() -> SourceDefinition.of(List.of(ID), options, format, encode, Options.NONE), state, text);
    }

    @Test
    void aBadIncludeIsRefused() {
        assertRefused(() -> SourceColumn.included("file", null, null, null), "42601", "cannot INCLUDE");
        assertRefused(() -> SourceColumn.included("key", null, SqlType.INT4, null), "42804", "of type integer");
        assertRefused(
                () -> Sources.define(List.of(ID, SourceColumn.included("key", null, null, "id"))), "42701", "\"id\"");
    }

    private static void assertRefused(ThrowingCallable statement, String state, String text) {
        assertThatExceptionOfType(SqlException.class).isThrownBy(statement).satisfies(error -> {
            assertThat(error.state().code()).isEqualTo(state);
            assertThat(error.getMessage() + " " + error.hint()).contains(text);
        });
    }
}
