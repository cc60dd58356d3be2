package io.frazil.engine.system.inventory;

import io.frazil.core.type.SqlType;
import io.frazil.sql.catalog.ColumnDefinition;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A visible column of a relation, with its number in {@code pg_attribute}. */
public record Attribute(ListedRelation relation, int number, ColumnDefinition definition) {
    private static final Pattern STRING = Pattern.compile("'(?:[^']|'')*+'");

    public String name() {
        return definition.name();
    }

    public SqlType type() {
        return definition.type();
    }

    public boolean isGenerated() {
        return definition.generated() != null;
    }

    /** The text of its default or generating expression. As in PostgreSQL, a string is shown with its type. */
    public @Nullable String expression() {
        String text = isGenerated() ? definition.generated() : definition.defaultValue();
        if (text == null || text.equalsIgnoreCase("null")) {
            return null;
        }
        if (STRING.matcher(text).matches()) {
            return text + "::" + Types.format(type().oid(), SqlType.UNSPECIFIED);
        }
        return text.matches("(?i)true|false|now\\(\\)") ? text.toLowerCase(Locale.ROOT) : text;
    }
}
