/** The main job end to end: a Kafka producer in, a live view and an Iceberg table out. */
package io.frazil.benchmarks.pipeline;
