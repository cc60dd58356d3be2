/**
 * GROUP BY and DISTINCT.
 *
 * <p>A map gives each group a dense number, by which the flat accumulators of its calls are indexed. A call whose
 * accumulator cannot take rows back keeps its input in order instead, and one with DISTINCT counts its values. Each
 * group remembers the row or the error that it last gave, so that a retraction repeats it exactly.
 */
package io.frazil.executor.aggregate;
