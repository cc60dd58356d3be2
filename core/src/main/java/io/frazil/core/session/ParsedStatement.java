package io.frazil.core.session;

/** One statement whose syntax is right. */
public interface ParsedStatement {
    String text();
}
