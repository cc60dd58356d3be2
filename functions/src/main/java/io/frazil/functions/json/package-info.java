/**
 * Functions, operators, casts and aggregates of {@code jsonb}.
 *
 * <p>They read values in place through {@code Jsonb} views and build results with a {@code JsonbWriter}; nothing is
 * turned into a tree of objects. Recursion is bounded by the depth limit of stored values.
 */
package io.frazil.functions.json;
