/** What the benchmarks need inside Flink's process: a shell that runs statements, and a table to look rows up in. */
package io.frazil.peers.flink;
