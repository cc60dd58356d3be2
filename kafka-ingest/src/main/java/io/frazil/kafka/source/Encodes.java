package io.frazil.kafka.source;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.json.JsonFormat;
import java.util.Locale;

/** The format behind each word that can follow ENCODE. A new format is added here. */
final class Encodes {
    private Encodes() {}

    /** The format named {@code encode}, in lower case, which checks its own options. */
    static Format of(String encode, Options options) {
        return switch (encode) {
            case "json" -> JsonFormat.of(options);
            default ->
                throw SqlException.unsupported("ENCODE " + encode.toUpperCase(Locale.ROOT))
                        .withHint("Use ENCODE JSON.");
        };
    }
}
