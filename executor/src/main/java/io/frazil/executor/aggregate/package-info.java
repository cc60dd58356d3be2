/**
 * GROUP BY and DISTINCT.
 *
 * <p>A map gives each group a dense number, by which the flat accumulators of its calls are indexed. A call whose
 * accumulator cannot take rows back keeps its input in order instead, and one with DISTINCT counts its values. Each
 * group remembers the row or the error that it last gave, so that a retraction repeats it exactly.
 *
 * <p>Accumulators that can be merged are also used apart from that map: by a {@code PreAggregator}, for one worker's share
 * of the rows, and as {@code Summaries}, for windows in time.
 */
package io.frazil.executor.aggregate;
