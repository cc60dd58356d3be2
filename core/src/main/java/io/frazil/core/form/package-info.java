/**
 * The forms that a value takes outside a column: PostgreSQL's text and binary forms, the key form that sorts, JSON,
 * and quoted names and strings in SQL text.
 *
 * <p>Each interface has a factory that picks the implementation for a type. Text is PostgreSQL 15's with {@code
 * DateStyle = 'ISO, MDY'} and {@code IntervalStyle = postgres}. What streams commonly carry (integers, short decimals,
 * ISO 8601 timestamps) is read without allocation; other spellings go through general parsers that work on strings.
 */
package io.frazil.core.form;
