/**
 * A view's plan as a graph of operators that lives from epoch to epoch.
 *
 * <p>Equal subtrees become one operator with several consumers. A batch is pushed depth first as far as it goes, and
 * the end of an epoch is announced to inputs before their consumers, so nothing is queued between operators.
 */
package io.frazil.executor.dataflow;
