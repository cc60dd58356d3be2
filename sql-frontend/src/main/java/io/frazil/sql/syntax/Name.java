package io.frazil.sql.syntax;

import java.util.List;

/** An identifier and where it was written. */
public record Name(String text, int position) {
    public static List<String> texts(List<Name> names) {
        return names.stream().map(Name::text).toList();
    }
}
