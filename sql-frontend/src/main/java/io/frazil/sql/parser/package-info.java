/**
 * Text to syntax trees.
 *
 * <p>The {@link io.frazil.sql.parser.Lexer} is written by hand, because PostgreSQL's rules for operators, comments and
 * quoting are procedural. Each statement's tokens go through the ANTLR grammar, and one builder for each part of the
 * grammar turns the parse into records. Size and nesting are limited here, so later stages may recurse freely.
 */
package io.frazil.sql.parser;
