/**
 * Turns a parsed statement into plans. {@link io.frazil.planner.Planner} has the binder make Calcite algebra of it, and
 * {@code Optimizer} runs that through a fixed list of small passes, each of which keeps the row type.
 *
 * <p>One rule binds every pass: an expression that can fail is not moved ahead of a condition that guards it, nor below
 * a join that might have removed its row. Only the keys of a join are exempt. Calcite's stock rules do not keep that
 * rule, so the passes are Frazil's own, and nothing asks Calcite for costs or metadata.
 */
package io.frazil.planner;
