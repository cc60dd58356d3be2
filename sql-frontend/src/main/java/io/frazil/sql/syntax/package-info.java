/**
 * The syntax tree: immutable records that say what was written, with nothing resolved.
 *
 * <p>Names are already folded to lower case and truncated. A {@code position} is a character of the text that was
 * parsed, counted from 1, as errors report it. Special spellings of function calls, such as {@code EXTRACT(… FROM …)},
 * arrive as the ordinary calls that they stand for.
 */
package io.frazil.sql.syntax;
