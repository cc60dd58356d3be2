package io.frazil.kafka.client;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrokersTest {
    private static final String TLS = "security.protocol=SSL ";
    private static final String SASL = "security.protocol=sasl_plaintext sasl.username=u ";

    @ParameterizedTest
    @CsvSource({
        "security.protocol=TLS, 22023, invalid value",
        "sasl.username=u, 22023, needs properties.security.protocol = 'SASL_SSL'",
        "ssl.ca.pem=x, 22023, needs properties.security.protocol = 'SSL'",
        "bootstrap.server=SSL://a:1, 22023, invalid value",
        "sasl.jaas.config=x, 0A000, sasl.jaas.config",
        "sasl.login.class=x, 0A000, sasl.login.class",
        SASL + "sasl.password=p, 22023, sasl.mechanism\" is required",
        SASL + "sasl.mechanism=PLAIN, 22023, sasl.password\" is required",
        SASL + "sasl.mechanism=PLAIN sasl.password=, 22023, cannot be empty",
        SASL + "sasl.mechanism=GSSAPI, 0A000, GSSAPI",
        TLS + "enable.ssl.certificate.verification=false, 0A000, without checking",
        TLS + "ssl.ca.location=no-such-file.pem, 22023, no-such-file.pem",
        TLS + "ssl.ca.location=., 22023, invalid value",
        TLS + "ssl.ca.pem=text, 22023, BEGIN CERTIFICATE",
        TLS + "ssl.ca.pem=text ssl.ca.location=file, 22023, cannot both",
        TLS + "ssl.key.password=p, 22023, needs both"
    })
    void optionsThatWouldNotWorkAsWrittenAreRefused(String properties, String state, String text) {
        Map<String, String> values = new LinkedHashMap<>(Map.of("properties.bootstrap.server", "a:1"));
        for (String property : properties.split(" ", -1)) {
            String[] parts = property.split("=", 2);
            values.put("properties." + parts[0], parts[1]);
        }
        Options options = new Options(values);
        assertThatExceptionOfType(SqlException.class)
                .isThrownBy(() -> {
                    Brokers.checkNames(options, List.of());
                    Brokers.of(options).orElseThrow().settings();
                })
                .withMessageContaining(text)
                .matches(error -> error.state().code().equals(state));
    }
}
