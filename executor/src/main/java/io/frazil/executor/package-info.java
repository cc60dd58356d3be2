/**
 * Runs plans. {@link io.frazil.executor.Operators} is where a plan node becomes an operator; a {@link
 * io.frazil.executor.dataflow.Dataflow} wires operators into a view, and a {@link io.frazil.executor.query.Query} runs
 * the same operators once.
 */
package io.frazil.executor;
