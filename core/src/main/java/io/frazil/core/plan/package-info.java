/**
 * The plan, as plain records: what the planner gives and the executor builds operators from.
 *
 * <p>The catalog stores each view's plan by the names of these records and their components, so they are a file format.
 * Columns are referred to by position. A plan is a tree in which equal subtrees are computed once.
 */
package io.frazil.core.plan;
