/**
 * A topic's old records as rows, and back.
 *
 * <p>{@link io.frazil.kafka.archive.RecordRows} is the mapping, and it loses no byte of a record. A {@link
 * io.frazil.kafka.archive.RowArchive} serves such rows, from whatever {@link io.frazil.kafka.archive.RowStore} keeps them,
 * as the record batches that consumers and sources read. Only the batching, the compression and the producer's identity
 * differ from what was sent.
 */
package io.frazil.kafka.archive;
