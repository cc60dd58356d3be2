/**
 * Arithmetic and mathematics. Integers of every width are computed as longs and then checked against the range of their
 * type; a real is computed as a double and then rounded.
 */
package io.frazil.functions.math;
