package io.frazil.store;

/** How the entries that several layers have for one key make one. */
enum Combining {
    /** The newest entry stands. */
    REPLACE,
    /** Values are signed varints that add up. A sum of zero is no entry. */
    ADD
}
