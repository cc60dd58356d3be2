/**
 * Windows in time, and what watermarks and {@code state_ttl} do to other operators.
 *
 * <p>Watermarks do not travel with the rows. The plan says how each follows from those of the scanned relations, and an
 * operator works it out when an epoch ends. So a row is judged by the watermark of the epoch before its own, and the
 * order of rows within an epoch never matters.
 *
 * <p>{@code HopOperator} and {@code SessionOperator} give each row with the bounds of its windows. Where the planner finds
 * that only aggregates of those rows are wanted, {@code PanesOperator} and {@code SessionSummaryOperator} keep
 * accumulators that can be merged, and no rows.
 */
package io.frazil.executor.eventtime;
