/**
 * Functions of text and bytea. They work on the bytes, which for text are valid UTF-8: a search for bytes is a search for
 * characters, and only positions and lengths need to count code points.
 */
package io.frazil.functions.text;
