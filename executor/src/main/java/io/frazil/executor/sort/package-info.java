/**
 * ORDER BY, OFFSET and LIMIT in ad-hoc queries.
 *
 * <p>Rows are sorted as bytes, by the key form of their ordering columns. Under a limit, only rows that can still make
 * it are kept. A buffer that outgrows the memory budget is spilled as a sorted run, and the runs are merged at the end.
 */
package io.frazil.executor.sort;
