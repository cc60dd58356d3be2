/**
 * The Iceberg table in which a topic's old records live on.
 *
 * <p>An {@link io.frazil.iceberg.archive.ArchiveWriter} appends ranges of offsets. Each commit also stores where every
 * partition now ends, and only that decides what may leave the topic's log, so a crash neither loses nor repeats a record.
 *
 * <p>An {@link io.frazil.iceberg.archive.ArchiveReader} finds an offset without a scan. The index has no files of its
 * own, which could disagree with the table: it is the bounds that manifests keep for each file, and footers for each
 * small row group. It stays right whoever rewrites the files, and fast while they are in order.
 *
 * <p>The table's first three columns are the partition, the offset and the time. This package does not look at the rest.
 */
package io.frazil.iceberg.archive;
