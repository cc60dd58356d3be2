/** Iceberg tables: how fast their history is queried, beside DuckDB. */
package io.frazil.benchmarks.lake;
