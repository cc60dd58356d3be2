package io.frazil.sql.syntax;

/** A tree together with the text that it was parsed from, which parses to the same tree again. */
public record Sourced<T>(T tree, String text) {}
