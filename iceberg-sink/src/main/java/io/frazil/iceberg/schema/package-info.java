/**
 * How SQL types and values fit Iceberg's.
 *
 * <p>A query's columns are first narrowed to <em>stored</em> types, which are still SQL types but each have an Iceberg
 * twin. Values are fitted to them before they are spooled. So writing Parquet cannot fail on a value, and a row reads
 * the same before and after its commit.
 */
package io.frazil.iceberg.schema;
