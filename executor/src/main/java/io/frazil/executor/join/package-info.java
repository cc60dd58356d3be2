/**
 * Joins.
 *
 * <p>Each side's rows are counted entries of an ordered state, partitioned by the join key and sorted by the range
 * column, so a change costs a logarithm plus the rows that it meets. A row with a null that can match nothing is not
 * kept. A {@code PackedSide} keeps several rows in each entry.
 *
 * <p>{@code ExistenceJoin} serves the joins that ask only whether a left row has a match and have no residual, {@code
 * AsOfJoin} those that want the nearest match, and {@code LookupJoin} those that a change on the right leaves alone.
 * {@code PairJoin} serves the others in a view, and {@code QueryJoin} in an ad-hoc query.
 */
package io.frazil.executor.join;
