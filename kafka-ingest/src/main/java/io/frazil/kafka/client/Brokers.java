package io.frazil.kafka.client;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.CommonClientConfigs;

/**
 * An outside Kafka. It is plain data, which the catalog stores.
 *
 * @param options the {@code properties.*} that say how to connect
 */
public record Brokers(String servers, Options options) {
    /** How long a broker may take to answer. */
    public static final Duration TIMEOUT = Duration.ofSeconds(8);

    private static final String SERVER = "properties.bootstrap.server";
    private static final String SERVERS = "properties.bootstrap.servers";
    private static final String CLIENT_ID = "properties.client.id";
    private static final List<String> CLIENT_KEYS = Stream.of(List.of(CLIENT_ID), Security.KEYS, Certificates.KEYS)
            .flatMap(List::stream)
            .toList();

    /** The options that {@link #of} reads. */
    public static final List<String> KEYS =
            Stream.concat(Stream.of(SERVER, SERVERS), CLIENT_KEYS.stream()).toList();

    /** Options that other systems have, as opposed to mistakes. */
    private static final Pattern UNSUPPORTED = Pattern.compile(
            "(properties\\.(?!boot)|group\\.id|privatelink\\.|aws\\.).*|(source|sink)_rate_limit|snapshot");

    private static final Pattern ADDRESS =
            Pattern.compile("(?i:(plaintext|ssl|sasl_plaintext|sasl_ssl)://)?[\\w.%:\\[\\]-]+:(\\d{1,5})");
    private static final int MAX_PORT = 65_535;

    /** The brokers that a statement's options name, or none if its topic is Frazil's own. It opens no connection. */
    public static Optional<Brokers> of(Options options) {
        Options client = options.only(CLIENT_KEYS::contains);
        Optional<String> servers = servers(options);
        if (servers.isEmpty() && !client.keys().isEmpty()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "option \"" + client.keys().iterator().next() + "\" needs option \"" + SERVER + "\"");
        }
        Security.settings(client);
        return servers.map(addresses -> new Brokers(addresses, client));
    }

    /** Refuses every option that is neither one of {@link #KEYS} nor among {@code others}. */
    public static void checkNames(Options options, List<String> others) {
        List<String> known = Stream.concat(others.stream(), KEYS.stream()).toList();
        options.check(
                known,
                options.keys().stream()
                        .filter(key ->
                                !known.contains(key) && UNSUPPORTED.matcher(key).matches())
                        .toList());
    }

    /** Settings for a new client, with the secrets and certificates as they are now. It sends no telemetry. */
    public Map<String, Object> settings() {
        Map<String, Object> settings = new HashMap<>(Security.settings(options));
        settings.putAll(Certificates.settings(options));
        settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, servers);
        settings.put(
                CommonClientConfigs.CLIENT_ID_CONFIG,
                options.text(CLIENT_ID).orElseGet(() -> "frazil-" + UUID.randomUUID()));
        settings.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, List.of());
        settings.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        settings.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        return settings;
    }

    private static Optional<String> servers(Options options) {
        if (options.text(SERVER).isPresent() && options.text(SERVERS).isPresent()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "options \"" + SERVER + "\" and \"" + SERVERS + "\" are the same option");
        }
        String key = options.text(SERVERS).isPresent() ? SERVERS : SERVER;
        return options.text(key).map(text -> {
            List<String> addresses =
                    Arrays.stream(text.split(",", -1)).map(String::strip).toList();
            addresses.forEach(address -> checkAddress(address, key, options));
            return String.join(",", addresses);
        });
    }

    private static void checkAddress(String text, String key, Options options) {
        Matcher address = ADDRESS.matcher(text);
        if (!address.matches() || Integer.parseInt(address.group(2)) > MAX_PORT) {
            throw options.invalid(key, "host:port, or several of those with commas between");
        }
        // Kafka's client passes over the prefix, and would connect with less protection than it names.
        if (address.group(1) != null && !address.group(1).equalsIgnoreCase(Security.protocol(options))) {
            throw options.invalid(key, "host:port, with no protocol but the one in " + Security.PROTOCOL);
        }
    }
}
