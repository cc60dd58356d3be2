package io.frazil.executor.expression;

import static java.util.Objects.requireNonNull;

import io.frazil.core.form.ValueComparator;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.functions.Carrier;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.QueryFacts;
import io.frazil.functions.ScalarCode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Writes the class for one piece: a node, and as many of the nodes below it as one method should hold. */
final class CodeGenerator {
    /** An operand takes up to some 80 bytes of code, and HotSpot does not compile a method of more than 8,000. */
    private static final int OPERANDS_PER_METHOD = 80;

    private final FunctionRegistry functions;
    private final PieceCompiler pieces;
    private final Node root;
    private final ClassSource source = new ClassSource();
    private int room = OPERANDS_PER_METHOD;

    CodeGenerator(FunctionRegistry functions, PieceCompiler pieces, Node root) {
        this.functions = functions;
        this.pieces = pieces;
        this.root = root;
    }

    ClassSource generate() {
        source.line("return " + inline(root).asNullableCell() + ";");
        return source;
    }

    private Operand operand(Node node) {
        if (node.operation() instanceof Expression.Input column) {
            return Operand.ofColumn(source, column.index());
        }
        if (Leaves.isConstant(node.operation())) {
            return Operand.ofConstant(source, node.operation());
        }
        if (PieceCompiler.isInlinable(node, root.dependence())
                && node.operands().size() < room) {
            return inline(node);
        }
        Piece piece = pieces.piece(node);
        return Operand.ofCell(source, source.field(Evaluator.class, piece::open) + ".evaluate(input, row)");
    }

    private Operand inline(Node node) {
        List<Node> operands = node.operands();
        room -= operands.size();
        Expression operation = node.operation();
        if (operation instanceof Expression.Call call) {
            return call(call, operands);
        }
        if (operation instanceof Expression.Compare compare) {
            return compare(compare.comparison(), operands.get(0), operands.get(1));
        }
        if (operation instanceof Expression.Not) {
            Operand operand = operand(operands.get(0));
            return predicate(operand.isNull(), operand.is(false));
        }
        if (operation instanceof Expression.IsNull) {
            return predicate("false", operand(operands.get(0)).isNull());
        }
        if (operation instanceof Expression.Case || operation instanceof Expression.Coalesce) {
            return choice(node);
        }
        return junction(operands, operation instanceof Expression.Or);
    }

    private Operand predicate(String isNull, String value) {
        return Operand.held(
                source, source.local(boolean.class, isNull), Carrier.BOOLEAN, source.local(boolean.class, value));
    }

    /** AND or OR, which ends at the first operand that is {@code decisive}. */
    private Operand junction(List<Node> operands, boolean decisive) {
        Operand result = predicate("false", String.valueOf(!decisive));
        String block = source.newName("block");
        source.line(block + ": {");
        for (Node node : operands) {
            Operand operand = operand(node);
            source.line("if " + operand.is(decisive) + " {");
            source.line(result.isNull() + " = false;");
            source.line(result.as(Carrier.BOOLEAN) + " = " + decisive + ";");
            source.line("break " + block + "; }");
            source.line(result.isNull() + " |= " + operand.isNull() + ";");
        }
        source.line("}");
        return result;
    }

    /** CASE or COALESCE. Both take their last operand if they take no earlier one. */
    private Operand choice(Node node) {
        Carrier carrier = node.type().isWord() ? wordCarrier(node.type()) : Carrier.CELL;
        Operand result = Operand.held(source, source.local(boolean.class, "true"), carrier, emptyVariable(carrier));
        List<Node> operands = node.operands();
        boolean conditional = node.operation() instanceof Expression.Case;
        String block = source.newName("block");
        source.line(block + ": {");
        for (int i = 0; i < operands.size() - 1; i += conditional ? 2 : 1) {
            Operand tested = operand(operands.get(i));
            source.line("if (" + (conditional ? tested.is(true) : "!" + tested.isNull()) + ") {");
            assign(result, carrier, conditional ? operand(operands.get(i + 1)) : tested);
            source.line("break " + block + "; }");
        }
        assign(result, carrier, operand(operands.get(operands.size() - 1)));
        source.line("}");
        return result;
    }

    private void assign(Operand target, Carrier carrier, Operand value) {
        source.line(target.isNull() + " = " + value.isNull() + ";");
        source.line("if (!" + value.isNull() + ") " + target.as(carrier) + " = " + value.as(carrier) + ";");
    }

    private String emptyVariable(Carrier carrier) {
        return source.local(
                carrier.javaType(),
                switch (carrier) {
                    case LONG -> "0L";
                    case DOUBLE -> "0.0";
                    case BOOLEAN -> "false";
                    case BYTES, DECIMAL, INTERVAL, CELL -> "NULL";
                });
    }

    private static Carrier wordCarrier(SqlType type) {
        if (type.kind() == TypeKind.FLOAT4 || type.kind() == TypeKind.FLOAT8) {
            return Carrier.DOUBLE;
        }
        return type.kind() == TypeKind.BOOLEAN ? Carrier.BOOLEAN : Carrier.LONG;
    }

    private Operand compare(Comparison comparison, Node leftNode, Node rightNode) {
        Operand left = operand(leftNode);
        Operand right = operand(rightNode);
        String anyNull = "(" + left.isNull() + " || " + right.isNull() + ")";
        String holds = holds(comparison, leftNode.type(), left, right);
        return comparison == Comparison.NOT_DISTINCT
                ? predicate("false", anyNull + " ? " + left.isNull() + " && " + right.isNull() + " : " + holds)
                : predicate(anyNull, "!" + anyNull + " && " + holds);
    }

    /** The code for whether a comparison holds for two values that are not null. */
    private String holds(Comparison comparison, SqlType type, Operand left, Operand right) {
        String operator = switch (comparison) {
            case EQUAL, NOT_DISTINCT -> " == ";
            case NOT_EQUAL -> " != ";
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> " " + comparison.symbol() + " ";
        };
        boolean equality = comparison.holds(-1) == comparison.holds(1);
        Function<Carrier, String> both = carrier -> "(" + left.as(carrier) + ", " + right.as(carrier) + ")";
        return switch (type.kind()) {
            case BOOLEAN, INT2, INT4, INT8, OID, XID, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                left.as(Carrier.LONG) + operator + right.as(Carrier.LONG);
            case FLOAT4, FLOAT8 ->
                ValueComparator.class.getName() + ".compareDoubles" + both.apply(Carrier.DOUBLE) + operator + "0";
            case NUMERIC -> left.as(Carrier.DECIMAL) + ".compare(" + right.as(Carrier.DECIMAL) + ")" + operator + "0";
            case INTERVAL ->
                left.as(Carrier.INTERVAL) + ".compare(" + right.as(Carrier.INTERVAL) + ")" + operator + "0";
            case TEXT, VARCHAR, NAME, CHAR, PG_NODE_TREE, BYTEA, UUID, UNKNOWN ->
                equality && left.column() != null
                        ? left.column() + ".hasBytes(row, " + right.as(Carrier.BYTES) + ")" + operator + "true"
                        : (equality ? "differ" : "order") + both.apply(Carrier.BYTES) + operator + "0";
            default ->
                source.field(ValueComparator.class, scope -> ValueComparator.of(type)) + ".compareBytes"
                        + both.apply(Carrier.BYTES) + operator + "0";
        };
    }

    private Operand call(Expression.Call call, List<Node> operands) {
        List<SqlType> types = call.operands().stream().map(Expression::type).toList();
        FunctionRegistry registry = functions;
        BiFunction<ZoneId, QueryFacts, ScalarCode> site =
                (zone, facts) -> registry.newScalar(call.function(), types, call.type(), zone, facts);
        // The method is the same in every zone. Only its receiver, which is made when the piece is opened, is not.
        ScalarCode code = site.apply(ZoneOffset.UTC, QueryFacts.NONE);
        Class<?> owner = code.method().getDeclaringClass();
        String target = code.receiver() == null
                ? owner.getCanonicalName()
                : source.field(
                        owner,
                        scope -> requireNonNull(site.apply(
                                        scope.environment().zone(),
                                        scope.environment().facts())
                                .receiver()));

        List<String> arguments = new ArrayList<>();
        List<String> nullTests = new ArrayList<>();
        int fixed = code.parameters().size();
        for (int i = 0; i < fixed; i++) {
            Operand operand = operand(operands.get(i));
            if (code.isStrictIn(i)) {
                nullTests.add(operand.isNull());
                arguments.add(operand.as(code.parameters().get(i)));
            } else {
                arguments.add(operand.asNullableCell());
            }
        }
        if (code.variadic()) {
            String rest = variadic(operands.subList(fixed, operands.size()));
            arguments.add(rest);
            if (code.isStrictIn(fixed)) {
                nullTests.add("anyNull(" + rest + ")");
            }
        }
        String isNull = source.local(boolean.class, nullTests.isEmpty() ? "false" : String.join(" || ", nullTests));
        return invoke(target + "." + code.method().getName(), arguments, code.result(), isNull);
    }

    /** Evaluates any number of operands into an array of cells, and returns its name. */
    private String variadic(List<Node> operands) {
        int count = operands.size();
        String evaluators = source.field(Evaluator[].class, pieces.pieces(operands));
        String values = source.field(Cell[].class, scope -> new Cell[count]);
        source.line("evaluateAll(" + evaluators + ", input, row, " + values + ");");
        return values;
    }

    private Operand invoke(String method, List<String> arguments, Carrier carrier, String isNull) {
        if (carrier.isReturned()) {
            String result = emptyVariable(carrier);
            source.line("if (!" + isNull + ") " + result + " = " + method + "(" + String.join(", ", arguments) + ");");
            return Operand.held(source, isNull, carrier, result);
        }
        Carrier held = carrier == Carrier.BYTES ? Carrier.CELL : carrier;
        String result = source.scratch(held.javaType());
        arguments.add(carrier == Carrier.BYTES ? result + ".startBytes()" : result);
        source.line("if (!" + isNull + ") " + method + "(" + String.join(", ", arguments) + ");");
        if (carrier == Carrier.CELL) {
            source.line(isNull + " |= " + result + ".isNull();");
        }
        return Operand.held(source, isNull, held, result);
    }
}
