/**
 * Nexmark, an online auction, in Frazil and in Flink SQL.
 *
 * <p>The {@link io.frazil.benchmarks.nexmark.Generator} fills topics of a real Kafka broker. Each {@link
 * io.frazil.benchmarks.nexmark.Contestant} runs in a process of its own, one at a time, and reads those topics with
 * the SQL in this package's resources.
 */
package io.frazil.benchmarks.nexmark;
