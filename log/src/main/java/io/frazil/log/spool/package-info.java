/**
 * The local log between the epoch loop and a sink's destination.
 *
 * <p>Each record is a {@link io.frazil.log.spool.Chunk}: rows of one epoch, column by column, so that a query reads
 * only the columns that it wants. The same chunks feed the sink's own thread and queries of a sink's tail.
 *
 * <p>Before they are spooled, an epoch's changes can be netted: by row in {@link io.frazil.log.spool.NetChanges}, or by
 * key in {@link io.frazil.log.spool.ChangesByKey}.
 */
package io.frazil.log.spool;
