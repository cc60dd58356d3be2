package io.frazil.functions.library;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.frazil.functions.FunctionKind;
import io.frazil.functions.SqlFunction;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The tables of {@code docs/functions.md}: one for each chapter of the library, with a row for each name. */
final class FunctionManual {
    private FunctionManual() {}

    static String tables() {
        StringBuilder out = new StringBuilder();
        for (Library.Chapter chapter : Library.CHAPTERS) {
            Map<String, List<SqlFunction>> byName = chapter.functions().stream()
                    .filter(function -> !function.isInternal())
                    .sorted(Comparator.comparing(SqlFunction::id))
                    .collect(groupingBy(SqlFunction::name, TreeMap::new, toList()));
            if (!byName.isEmpty()) {
                out.append("\n## " + chapter.title() + "\n\n| name | types | result |\n|---|---|---|\n");
                byName.forEach((name, overloads) -> out.append(row(name, overloads)));
            }
        }
        return out.toString();
    }

    private static String row(String name, List<SqlFunction> overloads) {
        String doc = overloads.stream()
                .map(SqlFunction::doc)
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(joining(" "));
        return "| `" + name.replace("|", "\\|") + "` | " + signatures(overloads) + " | "
                + doc.replaceAll("[\\\\|*~<$]", "\\\\$0") + " |\n";
    }

    /** Overloads that differ only in one type are shown once, with T for it. */
    private static String signatures(List<SqlFunction> overloads) {
        return overloads.stream()
                .collect(groupingBy(
                        FunctionManual::shape, LinkedHashMap::new, mapping(FunctionManual::firstType, toList())))
                .entrySet()
                .stream()
                .map(shape -> shape.getValue().size() == 1
                        ? "`" + shape.getKey().replace("T", shape.getValue().get(0)) + "`"
                        : "`" + shape.getKey() + "` for " + String.join(", ", shape.getValue()))
                .collect(joining("<br>"));
    }

    private static String shape(SqlFunction function) {
        String result = (function.kind() == FunctionKind.SET_RETURNING ? "setof " : "") + function.describeResult();
        String parameters = function.kind() == FunctionKind.ORDERED_SET
                ? function.describeParameters().replaceFirst("(, )?([^ ]+)$", ") within group ($2")
                : function.describeParameters();
        String signature = "(" + parameters + ") → " + result;
        return parameters.isEmpty()
                ? signature
                : signature.replaceAll("(?<!\\w)" + Pattern.quote(firstType(function)) + "(?![\\w\\[])", "T");
    }

    private static String firstType(SqlFunction function) {
        return function.describeParameters().replaceFirst(",.*", "");
    }
}
