/**
 * Sinks that keep a query's rows in an Iceberg table, exactly once, and read them back as a relation.
 *
 * <p>The epoch loop only appends to a local spool. A thread per sink turns published epochs into Parquet and commits
 * them together with a {@link io.frazil.iceberg.Marker}, which says how far the table has come. The marker, not local
 * state, decides what is still to commit, so a crash at any step neither loses nor repeats a row. A {@link
 * io.frazil.iceberg.SinkView} is one Iceberg snapshot plus the part of the spool after it.
 *
 * <p>Start at {@link io.frazil.iceberg.Warehouse}. The same catalogs and files also serve other engines' tables ({@code
 * source}), the archives of topics ({@code archive}) and the embedded catalog's REST endpoint ({@code rest}).
 */
package io.frazil.iceberg;
