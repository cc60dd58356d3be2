/**
 * Writes data files and position deletes in Parquet, with no object per row.
 *
 * <p>Values go straight from row form to pages: a tree of writers per column turns arrays and structs into repetition and
 * definition levels, its leaves convert scalars, and a {@code ColumnChunk} encodes them. Parquet's library compresses the
 * pages and lays out the file. To store another type, add it to {@code LeafWriter}.
 */
package io.frazil.iceberg.parquet;
