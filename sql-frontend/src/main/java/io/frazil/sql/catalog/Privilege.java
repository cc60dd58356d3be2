package io.frazil.sql.catalog;

/** What a role may be allowed to do to an object, in PostgreSQL's order. The names are a file format. */
public enum Privilege {
    INSERT('a'),
    SELECT('r'),
    UPDATE('w'),
    DELETE('d'),
    TRUNCATE('D'),
    REFERENCES('x'),
    TRIGGER('t'),
    USAGE('U'),
    CREATE('C'),
    TEMPORARY('T'),
    CONNECT('c');

    private final char letter;

    Privilege(char letter) {
        this.letter = letter;
    }

    /** How an {@code aclitem} spells it. */
    public char letter() {
        return letter;
    }
}
