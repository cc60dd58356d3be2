package io.frazil.functions;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The name, parameters and result of a function.
 *
 * @param variadic whether the last parameter stands for one or more arguments
 */
record Signature(String id, String name, List<TypePattern> parameters, boolean variadic, TypePattern result) {
    private static final String ARROW = ") -> ";
    private static final String VARIADIC = "variadic ";
    private static final String STRUCT = "struct<";
    private static final Map<String, TypePattern> TYPES = typesByName();

    /** Reads the notation that the package's documentation describes. */
    static Signature parse(String text) {
        int open = text.indexOf('(');
        int close = text.lastIndexOf(ARROW);
        if (open < 0 || close < open) {
            throw new IllegalArgumentException("malformed signature: " + text);
        }
        String list = text.substring(open + 1, close);
        List<TypePattern> parameters = new ArrayList<>();
        for (String parameter : items(list.replace(VARIADIC, ""))) {
            parameters.add(type(parameter));
        }
        return new Signature(
                text.substring(0, close + 1).replace(", ", ","),
                text.substring(0, open),
                List.copyOf(parameters),
                list.contains(VARIADIC),
                type(text.substring(close + ARROW.length())));
    }

    boolean takes(int argumentCount) {
        return variadic ? argumentCount >= parameters.size() : argumentCount == parameters.size();
    }

    /** The parameter that an argument goes to. */
    TypePattern parameter(int argument) {
        return parameters.get(Math.min(argument, parameters.size() - 1));
    }

    private static TypePattern type(String text) {
        if (text.startsWith(STRUCT)) {
            List<Field> fields = new ArrayList<>();
            for (String field : items(text.substring(STRUCT.length(), text.length() - 1))) {
                int space = field.indexOf(' ');
                TypePattern.Exact member = (TypePattern.Exact) type(field.substring(space + 1));
                fields.add(new Field(field.substring(0, space), member.type()));
            }
            return new TypePattern.Exact(SqlType.structOf(fields));
        }
        TypePattern known = TYPES.get(text);
        if (known == null) {
            throw new IllegalArgumentException("unknown type in a signature: " + text);
        }
        return known;
    }

    private static List<String> items(String list) {
        List<String> items = new ArrayList<>();
        for (String item : list.split(",", -1)) {
            if (!item.isBlank()) {
                items.add(item.strip());
            }
        }
        return items;
    }

    private static Map<String, TypePattern> typesByName() {
        Map<String, TypePattern> types = new HashMap<>();
        for (TypeKind kind : TypeKind.values()) {
            types.put(kind.catalogName(), new TypePattern.Exact(SqlType.of(kind)));
            types.put(kind.catalogName().concat("[]"), new TypePattern.Exact(SqlType.arrayOf(SqlType.of(kind))));
        }
        for (Polymorphism polymorphism : Polymorphism.values()) {
            types.put(polymorphism.toString(), polymorphism);
        }
        return types;
    }
}
