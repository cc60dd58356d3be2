/**
 * Aggregates. Each accumulator keeps its groups in flat arrays, and an object only for a group that needs one. Those
 * that can take rows back hold exact sums, so a result depends on the rows that remain and not on their history.
 */
package io.frazil.functions.aggregate;
