/**
 * Evaluates the plan's expressions over batches.
 *
 * <p>{@link io.frazil.executor.expression.ExpressionCompiler} turns an expression into a graph in which equal
 * subexpressions are one node, and cuts the graph into pieces small enough for the JIT. Each piece becomes a class that
 * loops over the batch and calls the registry's functions directly. Its source holds no literal, parameter or column
 * number, so pieces of the same shape share a class, within an expression and across queries.
 *
 * <p>A row whose expression fails goes to the {@link io.frazil.executor.expression.Environment}, which reports it and
 * goes on in a view, and throws in an ad-hoc query.
 */
package io.frazil.executor.expression;
