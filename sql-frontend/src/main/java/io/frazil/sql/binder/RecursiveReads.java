package io.frazil.sql.binder;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;

/**
 * The references that recursive queries, while they are being bound, have made to themselves. A construct in which none may
 * stand compares the count before and after it.
 */
final class RecursiveReads {
    private final List<Name> reads = new ArrayList<>();

    static SqlException misplaced(Name read, String place) {
        return Errors.at(
                read.position(),
                SqlState.INVALID_RECURSION,
                "recursive reference to query " + Errors.quote(read.text()) + " must not appear " + place);
    }

    int count() {
        return reads.size();
    }

    void add(Name read) {
        reads.add(read);
    }

    void remove(Name read) {
        reads.remove(read);
    }

    void refuseSince(int count, String place) {
        if (reads.size() > count) {
            throw misplaced(reads.get(count), place);
        }
    }
}
