/** Loading a table beside PostgreSQL: COPY, and single-row INSERTs from several clients. Both servers fsync. */
package io.frazil.benchmarks.load;
