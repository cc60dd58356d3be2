/**
 * Frazil's own topics. Each is a folder named by its id, so a name never reaches a path, with a folder for each
 * partition and a small file that holds the name and the number of partitions.
 *
 * <p>A partition's batches wait in a queue that one pooled thread at a time empties: it checks and appends all that
 * wait, fsyncs once, and answers them. Those that arrive meanwhile share the next fsync. The queues are bounded by what
 * each connection may have in flight, which is also how a delayed answer slows a producer.
 *
 * <p>What a topic retains is apart from what it has on disk. {@link io.frazil.kafka.topic.Retention} moves the start
 * that readers see, and later removes the segments before it that no {@linkplain io.frazil.kafka.topic.Holds hold} keeps.
 * The segments of a topic with an {@link io.frazil.kafka.topic.Archive} go without its start moving.
 */
package io.frazil.kafka.topic;
