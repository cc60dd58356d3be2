package io.frazil.engine.system.inventory;

import io.frazil.functions.text.Identifiers;
import io.frazil.sql.catalog.Layout;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A primary key, a UNIQUE constraint or a check.
 *
 * @param index the OID of a key's index, or else 0
 * @param condition the text of a check, or null for a key
 */
public record Constraint(
        long oid,
        String name,
        Kind kind,
        ListedRelation table,
        List<Attribute> attributes,
        long index,
        @Nullable String condition) {

    /** A string, or else a name that is neither that of a function nor that of a type after {@code ::}. */
    private static final Pattern STRING_OR_NAME =
            Pattern.compile("'[^']*+'|::\\s*\\w++|((?:\"[^\"]*+\")++|[\\w$\\P{ASCII}]++)(?!\\s*[('])");

    /** What it demands. */
    public enum Kind {
        PRIMARY_KEY,
        UNIQUE,
        CHECK;

        /** Its {@code contype}. */
        public String code() {
            return name().substring(0, 1).toLowerCase(Locale.ROOT);
        }

        public String keywords() {
            return name().replace('_', ' ');
        }
    }

    static Constraint ofCheck(long oid, Layout.Check check, ListedRelation table) {
        List<String> names = STRING_OR_NAME
                .matcher(check.condition())
                .results()
                .filter(match -> match.group(1) != null)
                .flatMap(match -> Identifiers.split(match.group(1), true).stream())
                .distinct()
                .toList();
        List<Attribute> all = table.attributes();
        List<Attribute> used = names.stream()
                .flatMap(name ->
                        all.stream().filter(attribute -> attribute.name().equals(name)))
                .toList();
        return new Constraint(oid, check.name(), Kind.CHECK, table, used, 0, check.condition());
    }

    public boolean isKey() {
        return condition == null;
    }

    /** Its clause in CREATE TABLE. Unless it is to be {@code pretty}, PostgreSQL doubles the parentheses of a check. */
    public String definition(boolean pretty) {
        if (condition == null) {
            return kind.keywords() + " " + ListedIndex.names(attributes);
        }
        return pretty ? "CHECK (" + condition + ")" : "CHECK ((" + condition + "))";
    }
}
