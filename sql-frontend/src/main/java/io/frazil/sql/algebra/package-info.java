/**
 * The Calcite vocabulary that the binder builds with and the planner rewrites.
 *
 * <p>The binder uses {@link io.frazil.sql.algebra.Scalars} for expressions and {@link io.frazil.sql.algebra.Algebra}
 * for relations. It never counts positions: a column is an expression with an identity, usable above the relation that
 * made it for as long as relations pass it on, and inside subqueries and lateral inputs at any depth. Each builder call
 * turns the columns of its input into Calcite's positional references. Those left over are outer references, which the
 * enclosing subquery or lateral join binds.
 *
 * <p>Calcite never sees what a value means, because its rules for types and constants are not PostgreSQL's. Every type
 * is opaque and nullable, constants and functions are opaque calls, and only the logical operators and comparisons are
 * Calcite's own.
 */
package io.frazil.sql.algebra;
