package io.frazil.kafka.client;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/** The options that choose SASL and TLS. One that the chosen protocol would not use is refused. */
final class Security {
    static final String PROTOCOL = "properties.security.protocol";

    private static final String MECHANISM = "properties.sasl.mechanism";
    private static final String USERNAME = "properties.sasl.username";
    private static final String PASSWORD = "properties.sasl.password";
    private static final String HOST_CHECK = "properties.ssl.endpoint.identification.algorithm";
    private static final String VERIFY = "properties.enable.ssl.certificate.verification";

    static final List<String> KEYS = List.of(PROTOCOL, MECHANISM, USERNAME, PASSWORD, HOST_CHECK, VERIFY);

    private static final List<String> MECHANISMS = List.of("plain", "scram-sha-256", "scram-sha-512");
    private static final List<String> UNSUPPORTED_MECHANISMS = List.of("gssapi", "oauthbearer", "aws_msk_iam");

    private Security() {}

    static String protocol(Options options) {
        return options.choice(PROTOCOL, List.of("plaintext", "ssl", "sasl_plaintext", "sasl_ssl"))
                .orElse("plaintext")
                .toUpperCase(Locale.ROOT);
    }

    /** Checks the options, and gives the client's settings for them. */
    static Map<String, Object> settings(Options options) {
        String protocol = protocol(options);
        Map<String, Object> settings = new HashMap<>();
        settings.put(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, protocol);
        if (protocol.startsWith("SASL")) {
            addLogin(options, settings);
        } else {
            refuseAny(options, ".sasl.", "'SASL_SSL' or 'SASL_PLAINTEXT'");
        }
        if (protocol.endsWith("SSL")) {
            addVerification(options, settings);
        } else {
            refuseAny(options, ".ssl.", "'SSL' or 'SASL_SSL'");
        }
        return settings;
    }

    private static void addLogin(Options options, Map<String, Object> settings) {
        String named = options.required(MECHANISM).toLowerCase(Locale.ROOT);
        if (UNSUPPORTED_MECHANISMS.contains(named)) {
            throw SqlException.unsupported("SASL mechanism " + named.toUpperCase(Locale.ROOT))
                    .withHint("Use PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512.");
        }
        String mechanism = options.choice(MECHANISM, MECHANISMS).orElseThrow();
        Class<?> module = mechanism.equals("plain") ? PlainLoginModule.class : ScramLoginModule.class;
        settings.put(SaslConfigs.SASL_MECHANISM, mechanism.toUpperCase(Locale.ROOT));
        settings.put(SaslConfigs.SASL_JAAS_CONFIG, module.getName() + " required;");
        settings.put(SaslConfigs.SASL_CLIENT_CALLBACK_HANDLER_CLASS, Login.class);
        settings.put(Login.USERNAME, credential(options, USERNAME));
        settings.put(Login.PASSWORD, credential(options, PASSWORD));
    }

    private static Password credential(Options options, String key) {
        if (options.required(key).isEmpty()) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "option \"" + key + "\" cannot be empty");
        }
        return new Password(options.required(key));
    }

    private static void addVerification(Options options, Map<String, Object> settings) {
        if (!options.flag(VERIFY).orElse(true)) {
            throw SqlException.unsupported("TLS without checking the broker's certificate")
                    .withHint("Give that certificate, or its authority's, in properties.ssl.ca.location.");
        }
        boolean checksHost = options.choice(HOST_CHECK, List.of("https", "none"))
                .orElse("https")
                .equals("https");
        settings.put(SslConfigs.SSL_ENDPOINT_IDENTIFICATION_ALGORITHM_CONFIG, checksHost ? "https" : "");
    }

    private static void refuseAny(Options options, String part, String protocols) {
        for (String key : options.keys()) {
            if (key.contains(part)) {
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "option \"" + key + "\" needs " + PROTOCOL + " = " + protocols);
            }
        }
    }
}
