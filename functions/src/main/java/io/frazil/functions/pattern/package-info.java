/**
 * The functions and operators of LIKE, SIMILAR TO and regular expressions.
 *
 * <p>LIKE is matched directly. SIMILAR TO is rewritten as a regular expression, and those are matched by {@link
 * io.frazil.functions.regex}.
 */
package io.frazil.functions.pattern;
