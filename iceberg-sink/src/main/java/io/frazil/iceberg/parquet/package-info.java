/**
 * Parquet files from spooled chunks, and batches from Parquet files, with no object per row.
 *
 * <p>Iceberg opens the files and keeps their statistics. Values go straight to and from Parquet's column writers and
 * readers: a tree of writers or readers per column turns arrays and structs into repetition and definition levels, and
 * its leaves convert scalars. To store another type, add it to {@code LeafWriter} and {@code LeafReader}.
 */
package io.frazil.iceberg.parquet;
