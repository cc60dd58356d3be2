/**
 * The first rows of each partition.
 *
 * <p>{@code OrderedTopN} keeps its rows sorted and remembers where each limit cuts them, so a change costs a logarithm
 * plus the rows that cross a cut. If a view shows the ranks, a window operator numbers the rows that it lets through.
 * {@code PackedTopN} is the quicker way for a few rows of an append-only input, such as the latest of each key. {@code
 * QueryTopN} serves ad-hoc queries.
 */
package io.frazil.executor.topn;
