package io.frazil.kafka.topic;

import io.frazil.core.option.Options;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.record.BatchHeader;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings of a topic, as Kafka names them. Frazil honours every value that it takes. Kafka promises no time
 * by which a topic is compacted, so keeping every record honours {@code compact} and the settings that delay it.
 */
public enum TopicSetting {
    CLEANUP_POLICY("cleanup.policy", "delete compact compact,delete delete,compact"),
    COMPRESSION_TYPE("compression.type", "producer"),
    DELETE_RETENTION_MS("delete.retention.ms", Long.MAX_VALUE, 0, Long.MAX_VALUE),
    FLUSH_MESSAGES("flush.messages", "1"),
    MAX_MESSAGE_BYTES("max.message.bytes", BatchHeader.MAX_BATCH_BYTES, 0, BatchHeader.MAX_BATCH_BYTES),
    MESSAGE_TIMESTAMP_TYPE("message.timestamp.type", "CreateTime"),
    MIN_COMPACTION_LAG_MS("min.compaction.lag.ms", 0, 0, Long.MAX_VALUE),
    MIN_INSYNC_REPLICAS("min.insync.replicas", "1"),
    RETENTION_BYTES("retention.bytes", -1, -1, Long.MAX_VALUE),
    RETENTION_MS("retention.ms", -1, -1, Long.MAX_VALUE),
    SEGMENT_BYTES("segment.bytes", PartitionLog.SEGMENT_BYTES, 1 << 20, Integer.MAX_VALUE),
    SEGMENT_MS("segment.ms", Long.MAX_VALUE, 1, Long.MAX_VALUE),
    UNCLEAN_LEADER_ELECTION("unclean.leader.election.enable", "false");

    private final String key;
    private final String initial;
    /** The values of a setting that is no number, with spaces between. The first is the default. */
    private final String words;

    private final long least;
    private final long greatest;

    TopicSetting(String key, String words) {
        this.key = key;
        this.words = words;
        initial = words.split(" ", 2)[0];
        least = 0;
        greatest = 0;
    }

    TopicSetting(String key, long initial, long least, long greatest) {
        this.key = key;
        this.initial = Long.toString(initial);
        words = "";
        this.least = least;
        this.greatest = greatest;
    }

    public static Optional<TopicSetting> named(String key) {
        return Arrays.stream(values())
                .filter(setting -> setting.key.equals(key))
                .findFirst();
    }

    public String key() {
        return key;
    }

    public String initial() {
        return initial;
    }

    public boolean isNumber() {
        return least < greatest;
    }

    /** The value that {@code given} has for this setting, as it is stored; or nothing if Frazil would not honour it. */
    Optional<String> honoured(Options given) {
        return isNumber()
                ? given.integer(key, least, greatest).map(String::valueOf)
                : Stream.of(words.split(" "))
                        .filter(given.required(key).replace(" ", "")::equalsIgnoreCase)
                        .findAny();
    }
}
