/**
 * Functions, operators, casts and aggregates of {@code jsonb} and {@code json}.
 *
 * <p>Those of {@code jsonb} read values in place through {@code Jsonb} views and build results with a {@code
 * JsonbWriter}; nothing is turned into a tree of objects. Recursion is bounded by the depth limit of stored values. Those
 * of {@code json} walk its text with a {@link TextJson}, so that a part keeps its spelling.
 */
package io.frazil.functions.json;
