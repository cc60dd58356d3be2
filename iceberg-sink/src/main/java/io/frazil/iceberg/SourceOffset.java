package io.frazil.iceberg;

/**
 * How far one partition of a topic has been read.
 *
 * @param topic the topic's name, for people
 * @param topicId the topic's identity, which differs if the topic is deleted and made again
 * @param offset the offset of the next record to read
 */
public record SourceOffset(String topic, String topicId, int partition, long offset) {}
