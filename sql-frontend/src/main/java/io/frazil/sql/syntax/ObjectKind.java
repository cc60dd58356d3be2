package io.frazil.sql.syntax;

import java.util.Locale;

/** The kinds of named things that statements create, show and drop. */
public enum ObjectKind {
    TABLE,
    SOURCE,
    VIEW,
    MATERIALIZED_VIEW,
    SINK,
    SCHEMA,
    INDEX,
    SEQUENCE,
    TOPIC,
    SECRET;

    /** The kind as statements and command tags spell it. */
    public String keywords() {
        return name().replace('_', ' ');
    }

    /** The kind as messages spell it. */
    public String noun() {
        return keywords().toLowerCase(Locale.ROOT);
    }
}
