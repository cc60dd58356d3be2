/**
 * From a partition's entries to batches of columns: records are taken out of their batches, their values go through the
 * source's format, the INCLUDE columns are added, and what is bad is set aside with its reason.
 */
package io.frazil.kafka.decode;
