/**
 * LIKE, SIMILAR TO and regular expressions, none of which can take exponential time.
 *
 * <p>LIKE is matched directly. SIMILAR TO is rewritten as a PostgreSQL regular expression, and those are translated for
 * RE2/J, which matches in linear time and so has no back references or lookaround.
 */
package io.frazil.functions.pattern;
