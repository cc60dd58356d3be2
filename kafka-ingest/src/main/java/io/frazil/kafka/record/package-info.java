/**
 * Kafka's record batches, format 2, read in place. The client library makes several objects for each record, which
 * would cost about as much as decoding it, so the same small cursor validates what producers send and feeds the formats.
 */
package io.frazil.kafka.record;
