/**
 * The local log between the epoch loop and the lake.
 *
 * <p>Each record is a {@link io.frazil.iceberg.spool.Chunk}: rows of one epoch, column by column, so that a query reads
 * only the columns that it wants. The same chunks feed the Parquet writer and queries of a sink's tail.
 */
package io.frazil.iceberg.spool;
