/**
 * From a partition's entries to batches of columns: records are taken out of their batches, their values go through the
 * source's format, the INCLUDE columns are added, and what is bad is set aside with its reason.
 *
 * <p>The word after FORMAT chooses a {@link io.frazil.kafka.decode.RecordDecoder}, which says what change each row makes.
 * None of them knows what the table holds, so any number can work on one partition at once.
 *
 * <p>Changes captured from PostgreSQL are no records. A {@link io.frazil.kafka.decode.TextRowDecoder} makes the same
 * batches of them.
 */
package io.frazil.kafka.decode;
