/**
 * Iceberg's hidden partitioning: the {@code partition_by} option, and the partition that each row belongs to.
 *
 * <p>A {@link io.frazil.iceberg.partition.Partitioning} is used only to create a table or to check one. Rows always
 * follow the spec that the table has when they are written, so another engine may change it.
 */
package io.frazil.iceberg.partition;
