/**
 * From a format's values to a column's, by rules that all formats share: what a number or a string means as a time,
 * what logical types mean, and which type converts to which. Whatever holds scratch space serves one thread.
 */
package io.frazil.kafka.format.value;
