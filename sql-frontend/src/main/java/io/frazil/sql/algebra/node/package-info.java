/**
 * The relational operators. Projection, filter and the set operations are Calcite's own. The rest are defined here,
 * because Calcite lacks them or ties them to its own types and functions. All are immutable, and only projections,
 * filters, joins, values and limits hold expressions; the others take columns.
 */
package io.frazil.sql.algebra.node;
