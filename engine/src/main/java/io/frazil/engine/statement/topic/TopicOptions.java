package io.frazil.engine.statement.topic;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.ByteSizes;
import io.frazil.core.option.Options;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicSetting;
import io.frazil.kafka.topic.TopicSettings;
import io.frazil.kafka.topic.Topics;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The options of a topic in SQL: Kafka's settings by their own names, and friendlier names for two of them. */
final class TopicOptions {
    private static final String PARTITIONS = "partitions";
    private static final String RETENTION = "retention";
    private static final String RETENTION_BYTES = "retention_bytes";
    private static final Map<String, String> SETTING_OF =
            Map.of(RETENTION, TopicSetting.RETENTION_MS.key(), RETENTION_BYTES, TopicSetting.RETENTION_BYTES.key());
    private static final List<String> KNOWN = Stream.concat(
                    Stream.concat(Stream.of(PARTITIONS, RETENTION, RETENTION_BYTES), TopicArchiving.KEYS.stream()),
                    Arrays.stream(TopicSetting.values()).map(TopicSetting::key))
            .toList();
    private static final Duration LONGEST = Duration.ofDays(366_000);

    private TopicOptions() {}

    static Optional<Integer> partitions(Options options) {
        return options.integer(PARTITIONS, 1, Topics.MAX_PARTITIONS).map(Long::intValue);
    }

    /** Applies all but the options of {@link TopicArchiving}. */
    static TopicSettings set(TopicSettings settings, Options options) {
        check(options);
        TopicSettings result = settings;
        for (String key : options.without(PARTITIONS)
                .only(key -> !TopicArchiving.KEYS.contains(key))
                .keys()) {
            result = result.with(SETTING_OF.getOrDefault(key, key), valueOf(key, options));
        }
        return result;
    }

    static TopicSettings reset(TopicSettings settings, Options options) {
        check(options);
        if (options.values().values().stream().anyMatch(value -> !value.equals("true"))) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "RESET must not include values for parameters");
        }
        if (options.text(PARTITIONS).isPresent()) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "a topic cannot lose partitions");
        }
        TopicSettings result = settings;
        for (String key : options.values().keySet()) {
            result = result.without(SETTING_OF.getOrDefault(key, key));
        }
        return result;
    }

    /** The options that would create the topic as it is. */
    static Stream<String> spell(Topic topic) {
        return Stream.concat(
                Stream.of(PARTITIONS + " = " + topic.partitionCount()),
                topic.settings().values().entrySet().stream()
                        .filter(set -> !set.getKey().equals(TopicSettings.ARCHIVE))
                        .map(set -> set.getKey() + " = '" + set.getValue() + "'"));
    }

    private static void check(Options options) {
        options.check(KNOWN, List.of());
        SETTING_OF.forEach((option, setting) -> {
            if (options.text(option).isPresent() && options.text(setting).isPresent()) {
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "options \"" + option + "\" and \"" + setting + "\" cannot both be given");
            }
        });
    }

    private static String valueOf(String key, Options options) {
        return switch (key) {
            case RETENTION -> Long.toString(retention(options).toMillis());
            case RETENTION_BYTES -> Long.toString(bytes(key, options));
            default -> options.required(key);
        };
    }

    /** PostgreSQL reads a bare number as seconds and Kafka's users write milliseconds, so neither is guessed. */
    private static Duration retention(Options options) {
        if (options.required(RETENTION).strip().matches("[-+]?[0-9.]+")) {
            throw options.invalid(RETENTION, "an interval with a unit, such as '7 days'");
        }
        return options.duration(RETENTION, Duration.ofSeconds(1), LONGEST).orElseThrow();
    }

    private static long bytes(String key, Options options) {
        return ByteSizes.parse(options.required(key))
                .orElseThrow(() -> options.invalid(key, "a whole number of bytes, kB, MB, GB or TB, such as '10 GB'"));
    }
}
