/**
 * The rows of a snapshot of an Iceberg table, whoever wrote it.
 *
 * <p>{@link io.frazil.iceberg.scan.SnapshotFiles} lists the files that a filter may match, and {@link
 * io.frazil.iceberg.scan.FileScanner} reads one without its deleted rows. A {@link io.frazil.iceberg.scan.LakeScan} cuts
 * the files into pieces, which one thread reads in order or several share.
 *
 * <p>A filter only ever skips files and row groups. The query still applies its condition to the rows that are read, so
 * {@link io.frazil.iceberg.scan.Pushdown} may weaken a condition, and does wherever Iceberg's meaning is not SQL's.
 */
package io.frazil.iceberg.scan;
