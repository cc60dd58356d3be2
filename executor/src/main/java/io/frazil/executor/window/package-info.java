/**
 * Window functions.
 *
 * <p>Every copy of every row is an entry of an ordered state, and holds the results that were emitted with it. An epoch's
 * changes are netted and sorted in a second state. When the epoch ends they are applied, a partition at a time, and each
 * call makes a {@code Sweep}: from each change it steps back to the first row that can see the change, and recomputes
 * forwards until it is out of the change's reach and a stored result turns out to be right.
 *
 * <p>A call whose result builds on the previous row's, such as a running sum, stores what it needs beside each result, so
 * a sweep can start anywhere. A whole partition is walked only if all its results can change with its size ({@code
 * ntile}, {@code percent_rank}, {@code cume_dist}), or for a frame that starts near the row and ends with the partition.
 *
 * <p>An ad-hoc query makes the same sweeps, over rows that are all new.
 */
package io.frazil.executor.window;
