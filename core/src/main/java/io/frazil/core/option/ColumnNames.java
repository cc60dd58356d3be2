package io.frazil.core.option;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Columns as the text of an option names them: in double quotes, exactly as they are spelled, or in any case. */
public final class ColumnNames {
    private ColumnNames() {}

    /** The columns that an option lists, with commas between. */
    public static List<Integer> list(Options options, String option, List<Field> columns) {
        List<Integer> found = new ArrayList<>();
        for (String name : split(options.required(option))) {
            if (name.isEmpty()) {
                throw options.invalid(option, "column names with commas between them");
            }
            int column = find(option, name, columns);
            if (found.contains(column)) {
                throw new SqlException(
                        SqlState.DUPLICATE_COLUMN,
                        "column \"" + columns.get(column).name() + "\" appears twice in " + option);
            }
            found.add(column);
        }
        return found;
    }

    /** The parts of a list, without the space around them. A comma in quotes or parentheses does not end one. */
    public static List<String> split(String list) {
        List<String> parts = new ArrayList<>();
        boolean quoted = false;
        int depth = 0;
        int start = 0;
        for (int i = 0; i < list.length(); i++) {
            char next = list.charAt(i);
            quoted ^= next == '"';
            depth += quoted ? 0 : next == '(' ? 1 : next == ')' ? -1 : 0;
            if (next == ',' && !quoted && depth == 0) {
                parts.add(list.substring(start, i).strip());
                start = i + 1;
            }
        }
        parts.add(list.substring(start).strip());
        return parts;
    }

    public static int find(String option, String written, List<Field> columns) {
        List<String> names = columns.stream().map(Field::name).toList();
        boolean quoted = written.length() > 1 && written.startsWith("\"") && written.endsWith("\"");
        String name = quoted ? written.substring(1, written.length() - 1).replace("\"\"", "\"") : written;
        int column = names.indexOf(quoted || names.contains(name) ? name : name.toLowerCase(Locale.ROOT));
        if (column < 0) {
            throw new SqlException(
                            SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" named in " + option + " does not exist")
                    .withHint("The sink's columns are " + String.join(", ", names) + ".");
        }
        return column;
    }
}
