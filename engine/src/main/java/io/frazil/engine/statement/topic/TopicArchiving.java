package io.frazil.engine.statement.topic;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.Quotes;
import io.frazil.core.option.Options;
import io.frazil.engine.archive.Archives;
import io.frazil.engine.session.Execution;
import io.frazil.iceberg.archive.ArchiveDefinition;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The options of a topic that concern its archive. */
final class TopicArchiving {
    static final List<String> KEYS = Stream.concat(Stream.of(TopicSettings.ARCHIVE), ArchiveDefinition.KEYS.stream())
            .toList();

    private static final String ICEBERG = "iceberg";

    private TopicArchiving() {}

    /** Does in the lake what {@code options} ask, and gives the change of settings that remains to be made. */
    static UnaryOperator<TopicSettings> prepare(
            String topic, TopicSettings present, Options options, Execution execution) {
        Options own = options.only(KEYS::contains);
        if (own.keys().isEmpty()) {
            return UnaryOperator.identity();
        }
        Archives archives = execution.services().archives();
        Optional<ArchiveDefinition> old = archives.definition(present);
        if (own.choice(TopicSettings.ARCHIVE, List.of(ICEBERG)).isEmpty() && old.isEmpty()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "option \"" + own.keys().iterator().next() + "\" needs archive = 'iceberg'");
        }
        ArchiveDefinition definition = old.map(existing -> existing.with(own))
                .orElseGet(() -> execution.session().awaitRemote(() -> archives.create(topic, own)));
        return settings -> {
            if (!archives.definition(settings).equals(old)) {
                throw new SqlException(
                        SqlState.OBJECT_IN_USE, "another statement has changed the archive of topic \"" + topic + "\"");
            }
            return archives.withArchive(settings, definition);
        };
    }

    /** Refuses a RESET that would take records from the topic's readers. */
    static void checkReset(Topic topic, Options options) {
        options.only(ArchiveDefinition.KEYS::contains).keys().stream()
                .findFirst()
                .ifPresent(key -> {
                    throw SqlException.unsupported("resetting option \"" + key + "\" of an archive");
                });
        for (int number = 0;
                options.keys().contains(TopicSettings.ARCHIVE) && number < topic.partitionCount();
                number++) {
            long localStart = topic.partition(number).startOffset();
            if (topic.startOffset(number) < localStart) {
                throw new SqlException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                "topic \"" + topic.name() + "\" has records that are only in its archive")
                        .withDetail("They are those of partition " + number + " before offset " + localStart + ".")
                        .withHint(
                                "Delete them from the topic first, as kafka-delete-records does. The table keeps them.");
            }
        }
    }

    /** The options that name a topic's archive, with secrets masked. */
    static Stream<String> spell(Topic topic, Archives archives) {
        return archives.definition(topic.settings()).stream()
                .flatMap(definition -> Stream.concat(
                        Stream.of(TopicSettings.ARCHIVE + " = " + Quotes.literal(ICEBERG)),
                        definition.options().shown().entrySet().stream()
                                .map(option -> option.getKey() + " = " + Quotes.literal(option.getValue()))));
    }
}
