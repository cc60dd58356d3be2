/** Iceberg tables: what it costs to write them, beside Flink, and how fast their history is queried, beside DuckDB. */
package io.frazil.benchmarks.lake;
