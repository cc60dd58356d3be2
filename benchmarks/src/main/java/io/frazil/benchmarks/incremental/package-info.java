/**
 * Measures whether the cost of a change follows the change or the size of the state.
 *
 * <p>Each scenario is a view in SQL and a kind of change. It is planned as the server would plan it and run in this
 * process, with all state in memory, so the figures are those of the operators alone.
 */
package io.frazil.benchmarks.incremental;
