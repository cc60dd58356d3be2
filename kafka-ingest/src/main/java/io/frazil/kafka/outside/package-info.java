/**
 * Sources on an outside Kafka. A thread for each source copies committed records into local partitions, under the
 * broker's own offsets, and they count only once they are durable there. So recovery replays what it saw before, and
 * needs no broker. The copy runs a bounded way ahead of the engine and is trimmed behind each checkpoint; anything older
 * is read from the broker again.
 *
 * <p>The copy accounts for every offset. Those that hold nothing to read, and those that the broker removed too soon,
 * have entries of their own, so reading reaches the end of a partition and a loss is reported exactly once.
 */
package io.frazil.kafka.outside;
