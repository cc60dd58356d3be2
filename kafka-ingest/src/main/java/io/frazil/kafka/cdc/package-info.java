/**
 * Change data capture from PostgreSQL, which is called the origin here.
 *
 * <p>A {@link io.frazil.kafka.cdc.Capture} has one replication slot. Debezium's embedded engine reads it, and each
 * transaction goes into a local log as one unit, with the position of its commit. Only whole, durable units are offered
 * to epochs and confirmed to the slot. That position is the only one that is kept: Debezium starts from the slot each
 * time, and a transaction that the log already has is discarded.
 *
 * <p>Debezium's own snapshots are not used, because none is both consistent and possible for a table that is added later.
 * A {@link io.frazil.kafka.cdc.TableLoad} copies a table at a known position instead, while the stream goes on.
 *
 * <p>Values are PostgreSQL's text from end to end, so that a copied row and a streamed one are read by the same parser.
 */
package io.frazil.kafka.cdc;
