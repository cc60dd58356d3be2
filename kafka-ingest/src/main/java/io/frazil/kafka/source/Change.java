package io.frazil.kafka.source;

/** What a decoded row does to a table. */
public enum Change {
    /** It is added, or takes the place of the row with its key. */
    PUT,
    /** The row with its key goes. It has only its key. */
    DELETE,
    /** It has only the key that the next row, a {@link #PUT} of the same record, had until now. */
    OLD_KEY,
    /** It has only the key of a malformed record, whose change a replay may yet make. */
    UNKNOWN,
    /** All rows go. It has no values. */
    TRUNCATE
}
