package io.frazil.kafka.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.config.types.Password;

/** The options that give certificates and keys in PEM, each as a file ({@code .location}) or as text ({@code .pem}). */
final class Certificates {
    private static final String AUTHORITY = "properties.ssl.ca";
    private static final String CERTIFICATE = "properties.ssl.certificate";
    private static final String KEY = "properties.ssl.key";
    private static final String KEY_PASSWORD = "properties.ssl.key.password";
    private static final String FILE = ".location";
    private static final String TEXT = ".pem";
    private static final long MOST_FILE_BYTES = 4 << 20;

    static final List<String> KEYS = List.of(
            AUTHORITY + FILE,
            AUTHORITY + TEXT,
            CERTIFICATE + FILE,
            CERTIFICATE + TEXT,
            KEY + FILE,
            KEY + TEXT,
            KEY_PASSWORD);

    private Certificates() {}

    /** Reads the files, and gives the client's settings. */
    static Map<String, Object> settings(Options options) {
        Map<String, Object> settings = new HashMap<>();
        pem(options, AUTHORITY, "CERTIFICATE").ifPresent(authority -> {
            settings.put(SslConfigs.SSL_TRUSTSTORE_TYPE_CONFIG, "PEM");
            settings.put(SslConfigs.SSL_TRUSTSTORE_CERTIFICATES_CONFIG, authority);
        });
        Optional<Password> certificate = pem(options, CERTIFICATE, "CERTIFICATE");
        Optional<String> password = options.text(KEY_PASSWORD);
        Optional<Password> key = pem(options, KEY, password.isPresent() ? "ENCRYPTED PRIVATE KEY" : "PRIVATE KEY");
        if (certificate.isPresent() && key.isPresent()) {
            settings.put(SslConfigs.SSL_KEYSTORE_TYPE_CONFIG, "PEM");
            settings.put(SslConfigs.SSL_KEYSTORE_CERTIFICATE_CHAIN_CONFIG, certificate.get());
            settings.put(SslConfigs.SSL_KEYSTORE_KEY_CONFIG, key.get());
            password.ifPresent(text -> settings.put(SslConfigs.SSL_KEY_PASSWORD_CONFIG, new Password(text)));
        } else if (certificate.isPresent() || key.isPresent() || password.isPresent()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "a client certificate needs both \"" + CERTIFICATE + FILE + "\" and \"" + KEY + FILE + "\"");
        }
        return settings;
    }

    private static Optional<Password> pem(Options options, String stem, String label) {
        Optional<String> file = options.text(stem + FILE);
        if (file.isPresent() && options.text(stem + TEXT).isPresent()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "options \"" + stem + FILE + "\" and \"" + stem + TEXT + "\" cannot both be given");
        }
        String key = stem + (file.isPresent() ? FILE : TEXT);
        Optional<String> content = file.map(name -> read(name, options, key)).or(() -> options.text(key));
        if (content.isPresent() && !content.get().contains("-----BEGIN " + label + "-----")) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            "option \"" + key + "\" gives no PEM text that begins with \"BEGIN " + label + "\"")
                    .withHint(
                            stem.equals(KEY)
                                    ? "A key is in PKCS #8, as \"openssl pkcs8 -topk8\" writes it, and has "
                                            + KEY_PASSWORD + " only if it is encrypted."
                                    : null);
        }
        return content.map(Password::new);
    }

    private static String read(String name, Options options, String key) {
        SqlException unreadable = options.invalid(key, "a PEM file that the server can read");
        try {
            Path file = Path.of(name);
            if (!Files.isRegularFile(file) || Files.size(file) > MOST_FILE_BYTES) {
                throw unreadable;
            }
            return Files.readString(file, ISO_8859_1);
        } catch (IOException | InvalidPathException e) {
            throw unreadable;
        }
    }
}
