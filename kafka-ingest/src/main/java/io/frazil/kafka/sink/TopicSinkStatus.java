package io.frazil.kafka.sink;

import io.frazil.kafka.source.Offsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What system views show of a sink.
 *
 * @param lastError why the sink is not running, if it is not
 * @param spooledBytes the size of what is not yet sent
 * @param committed by source, the offsets up to which the topic has all messages
 */
public record TopicSinkStatus(
        State state, @Nullable String lastError, long spooledBytes, Map<Long, Offsets> committed) {
    /** Whether messages are going out. */
    public enum State {
        RUNNING,
        /** The last round failed, and will be tried again. */
        RETRYING,
        /** To go on could repeat messages. */
        STOPPED
    }
}
