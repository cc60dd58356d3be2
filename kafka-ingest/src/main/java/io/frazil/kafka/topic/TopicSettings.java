package io.frazil.kafka.topic;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What has been set for one topic.
 *
 * @param values by the keys of {@link TopicSetting}, and {@link #ARCHIVE}
 */
public record TopicSettings(SortedMap<String, String> values) {
    public static final TopicSettings DEFAULT = new TopicSettings(new TreeMap<>());

    /** The one setting that Kafka does not have, and that its clients can neither see nor change. */
    public static final String ARCHIVE = "archive";

    public TopicSettings {
        values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
    }

    /** Sets one of Kafka's settings. What Frazil would not honour is refused. */
    public TopicSettings with(String key, String value) {
        String honoured = TopicSetting.named(key)
                .flatMap(setting -> setting.honoured(new Options(Map.of(key, value))))
                .orElseThrow(() -> SqlException.unsupported("the topic setting " + key + "=" + value));
        return put(key, honoured);
    }

    /** Makes the topic archived. The value says where, in a form that only whoever keeps archives can read. */
    public TopicSettings withArchive(String description) {
        return put(ARCHIVE, description);
    }

    public TopicSettings without(String key) {
        SortedMap<String, String> rest = new TreeMap<>(values);
        rest.remove(key);
        return new TopicSettings(rest);
    }

    public String get(TopicSetting setting) {
        return values.getOrDefault(setting.key(), setting.initial());
    }

    public boolean isSet(TopicSetting setting) {
        return values.containsKey(setting.key());
    }

    /** Whether old records move to an {@link Archive} instead of being removed. */
    public boolean isArchived() {
        return values.containsKey(ARCHIVE);
    }

    /** The size of the largest batch that the topic takes. */
    public int mostBatchBytes() {
        return (int) number(TopicSetting.MAX_MESSAGE_BYTES);
    }

    long number(TopicSetting setting) {
        return Long.parseLong(get(setting));
    }

    /** As in Kafka, the limits do not apply to a topic that is only to be compacted. */
    boolean hasRetention() {
        return get(TopicSetting.CLEANUP_POLICY).contains("delete")
                && (number(TopicSetting.RETENTION_MS) >= 0 || number(TopicSetting.RETENTION_BYTES) >= 0);
    }

    private TopicSettings put(String key, String value) {
        SortedMap<String, String> all = new TreeMap<>(values);
        all.put(key, value);
        return new TopicSettings(all);
    }
}
