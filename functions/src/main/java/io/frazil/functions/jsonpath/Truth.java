package io.frazil.functions.jsonpath;

import io.frazil.core.value.Jsonb;

/** The result of a predicate. */
enum Truth {
    FALSE,
    TRUE,
    UNKNOWN;

    static Truth of(boolean value) {
        return value ? TRUE : FALSE;
    }

    Truth not() {
        return this == UNKNOWN ? UNKNOWN : of(this == FALSE);
    }

    Jsonb item() {
        return this == UNKNOWN ? Items.NULL : this == TRUE ? Items.TRUE : Items.FALSE;
    }
}
