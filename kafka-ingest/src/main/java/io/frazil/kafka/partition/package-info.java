/**
 * One partition on disk, be it of Frazil's own topic or the local copy of an outside one.
 *
 * <p>A partition is a log of {@linkplain io.frazil.kafka.partition.Entry entries}, most of them a record batch as its
 * producer sent it. A sparse index of marks finds an entry by offset, time or size. When a segment is closed, its marks
 * go to a file of their own, read on demand, and one snapshot file takes the first mark of each segment and the
 * producers' sequence numbers. Recovery reads the snapshot and replays only the entries after it.
 */
package io.frazil.kafka.partition;
