/**
 * What an operator is, and what its host gives it.
 *
 * <p>Operators push: each takes batches of changes and hands batches of changes to its context's output. They own no
 * thread, clock or file, so the same code runs in a view's dataflow, epoch after epoch, and in an ad-hoc query, once.
 */
package io.frazil.executor.operator;
