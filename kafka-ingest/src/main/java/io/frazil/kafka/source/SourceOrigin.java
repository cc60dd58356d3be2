package io.frazil.kafka.source;

/**
 * Where a source began, fixed when it is created and stored with its definition.
 *
 * @param topicId identifies the topic among all that ever had its name, on any broker
 * @param start the first offsets to read, as {@code scan.startup.*} chose them
 */
public record SourceOrigin(String topicId, Offsets start) {}
