/** Nexmark's three joins with the most state, in far less memory than that state needs, beside Flink on RocksDB. */
package io.frazil.benchmarks.largestate;
