/**
 * Files that survive a crash. {@link io.frazil.log.Storage} is the entry point: it opens {@linkplain
 * io.frazil.log.SegmentedLog logs} and replaces small files atomically, over a {@link io.frazil.log.Disk} that tests
 * can swap for one that fails or loses power.
 *
 * <p>A log is a folder of segments, each named by the position of its first record. A segment is fsynced before the
 * next is made, so only the last can be torn, and opening a log reads only the last. Every record says how much of the
 * log was durable when it was written. That tells a torn tail, which is cut, from damage to records that were once
 * fsynced, which is an error. Each fsync is followed by a seal, which says the same for the last record. The last segment
 * may end in zeros, which were laid ahead to make fsyncs cheaper.
 *
 * <p>Two disks add to the local one: {@link io.frazil.log.FreezableDisk} gives a backup its files as of one moment, and
 * the {@linkplain io.frazil.log.Disk#streaming streaming} disk takes bulk appends past the system's cache.
 */
package io.frazil.log;
