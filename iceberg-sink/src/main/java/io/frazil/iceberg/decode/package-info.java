/**
 * Columns from the Parquet files of any writer, with no object and no virtual call per value.
 *
 * <p>Parquet's library parses footers and page headers. The rest is done here, a run of values at a time: {@code
 * PageReader} gives a column's pages, an encoding's {@code ValueDecoder} unpacks them, and a {@code Conversion} turns
 * them into SQL values. A dictionary is converted once. Only the current page of each column is in memory.
 *
 * <p>Between those steps every value is a {@code long}: the number itself, or a {@linkplain
 * io.frazil.core.batch.Slices slice} of an array of bytes. Arrays, maps and structs are put together from their leaves
 * by a tree of {@code FieldReader}s. To read another type, add it to {@code Conversions}.
 */
package io.frazil.iceberg.decode;
