package io.frazil.iceberg.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import io.frazil.core.option.Options;
import io.frazil.iceberg.files.FileStore;
import io.frazil.iceberg.files.S3Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * S3 as one table of a REST catalog reaches it. The statement's options win over what the catalog vends, since the
 * catalog may know the store by an address of its own network. Thread-safe.
 */
final class TableStorage implements Supplier<FileStore> {
    /** Iceberg's properties, and the options that they stand for. */
    private static final Map<String, String> OPTIONS = Map.of(
            "s3.endpoint", S3Settings.ENDPOINT,
            "client.region", S3Settings.REGION,
            "s3.region", S3Settings.REGION,
            "s3.path-style-access", S3Settings.PATH_STYLE,
            "s3.access-key-id", S3Settings.ACCESS_KEY,
            "s3.secret-access-key", S3Settings.SECRET_KEY,
            "s3.session-token", S3Settings.SESSION_TOKEN);

    private final Options configured;
    private final S3Connection connection = new S3Connection();
    private volatile Map<String, String> vended = Map.of();

    TableStorage(Options configured) {
        this.configured = configured;
    }

    /** Takes what the catalog sent with the table. Vended keys expire, so every load renews them. */
    void renew(Map<String, String> catalogProperties, JsonNode loaded) {
        String location = loaded.path("metadata").path("location").asText() + "/";
        Map<String, String> credential = Map.of();
        int longest = -1;
        for (JsonNode candidate : loaded.path("storage-credentials")) {
            String prefix = candidate.path("prefix").asText();
            if (location.startsWith(prefix) && prefix.length() > longest) {
                longest = prefix.length();
                credential = RestClient.strings(candidate.path("config"));
            }
        }
        Map<String, String> options = new HashMap<>();
        for (Map<String, String> properties :
                List.of(catalogProperties, RestClient.strings(loaded.path("config")), credential)) {
            properties.forEach((property, value) -> {
                if (OPTIONS.containsKey(property)) {
                    options.put(OPTIONS.get(property), value);
                }
            });
        }
        vended = options;
    }

    @Override
    public FileStore get() {
        Map<String, String> given = configured.values();
        Map<String, String> options = new HashMap<>(vended);
        if (given.containsKey(S3Settings.ACCESS_KEY)) {
            options.remove(S3Settings.SESSION_TOKEN);
        }
        options.putAll(given);
        return connection.with(S3Settings.of(new Options(options)));
    }
}
