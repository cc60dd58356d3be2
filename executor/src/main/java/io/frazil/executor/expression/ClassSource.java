package io.frazil.executor.expression;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The source of one {@link Evaluator} as it is written, and the values that each instance's fields are given. */
final class ClassSource {
    static final String NAME = "GeneratedEvaluator";

    private static final String TEMPLATE = """
            import io.frazil.core.batch.Batch;
            import io.frazil.core.batch.Column;
            import io.frazil.core.value.Cell;

            public final class %1$s extends %2$s {
            %3$s
            public %1$s(Object[] values) {
            %4$s}

            public Cell evaluate(Batch input, int row) {
            %5$s}

            public void project(Batch input, int from, int to, Column out) {
                for (int row = from; row < to && !isLarge(out); row++) {
                    current = row;
                    out.append(evaluate(input, row));
                }
            }

            public void test(Batch input, int from, int to, boolean[] passed) {
                for (int row = from; row < to; row++) {
                    current = row;
                    passed[row] = isTrue(evaluate(input, row));
                }
            }
            }
            """;

    private final StringBuilder fields = new StringBuilder();
    private final StringBuilder constructor = new StringBuilder();
    private final StringBuilder body = new StringBuilder();
    private final List<Function<Scope, ?>> fieldValues = new ArrayList<>();
    private int names;

    /** A name that is not yet in use. */
    String newName(String prefix) {
        return prefix + names++;
    }

    /** Declares a field that is given its value when the piece is opened, and returns its name. */
    String field(Class<?> type, Function<Scope, ?> value) {
        String typeName = type.getCanonicalName();
        return declareField(typeName, "(" + typeName + ") " + nextValue(value));
    }

    String intField(int value) {
        return declareField("int", "((Integer) " + nextValue(scope -> value) + ").intValue()");
    }

    /** Declares a field that holds a new, reusable object. */
    String scratch(Class<?> type) {
        return declareField(type.getCanonicalName(), "new " + type.getCanonicalName() + "()");
    }

    /** Declares a local variable, and returns its name. */
    String local(Class<?> type, String initialValue) {
        String name = newName("local");
        line(type.getCanonicalName() + " " + name + " = " + initialValue + ";");
        return name;
    }

    /** Adds to the body of {@link Evaluator#evaluate}. */
    void line(String code) {
        body.append(code).append('\n');
    }

    Piece link(ClassCache classes) {
        Constructor<? extends Evaluator> loaded =
                classes.load(TEMPLATE.formatted(NAME, Evaluator.class.getName(), fields, constructor, body));
        List<Function<Scope, ?>> values = List.copyOf(fieldValues);
        return scope -> instantiate(loaded, values, scope);
    }

    private String nextValue(Function<Scope, ?> value) {
        fieldValues.add(value);
        return "values[" + (fieldValues.size() - 1) + "]";
    }

    private String declareField(String type, String initialValue) {
        String name = newName("field");
        fields.append("private final " + type + " " + name + ";\n");
        constructor.append(name + " = " + initialValue + ";\n");
        return name;
    }

    private static Evaluator instantiate(
            Constructor<? extends Evaluator> constructor, List<Function<Scope, ?>> fieldValues, Scope scope) {
        Object[] values = new Object[fieldValues.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = fieldValues.get(i).apply(scope);
        }
        try {
            return constructor.newInstance((Object) values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot instantiate generated code", e);
        }
    }
}
