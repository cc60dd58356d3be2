/**
 * {@code to_char}, {@code to_date}, {@code to_timestamp} and {@code to_number}, with PostgreSQL's templates in the C
 * locale. A template is compiled once for each call site, and a printer or a reader then walks its items.
 */
package io.frazil.functions.format;
