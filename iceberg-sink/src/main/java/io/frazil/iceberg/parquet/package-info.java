/**
 * Writes data files and position deletes in Parquet, with no object per row.
 *
 * <p>Iceberg opens the files and keeps their statistics. Values go straight from row form to Parquet's column writers: a
 * tree of writers per column turns arrays and structs into repetition and definition levels, and its leaves convert
 * scalars. To store another type, add it to {@code LeafWriter}.
 */
package io.frazil.iceberg.parquet;
