/**
 * Filters that compare a column with {@code now()}.
 *
 * <p>The bounds on one column make a window of values, which moves with time. Rows that the window may yet reach or
 * leave are kept in order of that column, so that a move touches only the rows that it passes over. Values of every
 * type are handled as <em>positions</em>: longs that sort as the values do.
 */
package io.frazil.executor.temporal;
