package io.frazil.functions.jsonpath;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Jsonb;
import io.frazil.functions.jsonpath.JsonPath.Anchor;
import io.frazil.functions.jsonpath.JsonPath.Descendants;
import io.frazil.functions.jsonpath.JsonPath.Method;
import io.frazil.functions.jsonpath.JsonPath.Node;
import io.frazil.functions.jsonpath.JsonPath.Predicate;
import io.frazil.functions.jsonpath.JsonPath.Range;
import io.frazil.functions.jsonpath.JsonPath.Step;
import io.frazil.functions.jsonpath.JsonPath.Wildcard;
import io.frazil.functions.regex.Regex;
import io.frazil.functions.regex.RegexOptions;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Parses one path by recursive descent, with a method for each level of precedence. */
final class PathParser {
    private static final Map<String, Comparison> COMPARISONS = Map.of(
            "==", Comparison.EQUAL,
            "!=", Comparison.NOT_EQUAL,
            "<>", Comparison.NOT_EQUAL,
            "<", Comparison.LESS,
            "<=", Comparison.LESS_OR_EQUAL,
            ">", Comparison.GREATER,
            ">=", Comparison.GREATER_OR_EQUAL);
    private static final Set<String> CONSTANTS = Set.of("true", "false", "null");

    private final PathTokens tokens;
    private int openFilters;
    private int openSubscripts;

    private PathParser(String text) {
        tokens = new PathTokens(text);
    }

    static JsonPath parse(String text) {
        if (text.isBlank()) {
            throw new SqlException(
                    SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type jsonpath: \"" + text + "\"");
        }
        PathParser parser = new PathParser(text);
        boolean lax = parser.tokens.take("lax") || !parser.tokens.take("strict");
        JsonPath path = new JsonPath(lax, parser.disjunction());
        parser.tokens.expect("");
        return path;
    }

    private Node disjunction() {
        Node left = conjunction();
        while (tokens.peek().equals("||")) {
            left = new JsonPath.Junction(false, predicateBefore(left), predicate(conjunction()));
        }
        return left;
    }

    private Node conjunction() {
        Node left = comparison();
        while (tokens.peek().equals("&&")) {
            left = new JsonPath.Junction(true, predicateBefore(left), predicate(comparison()));
        }
        return left;
    }

    private Node comparison() {
        if (tokens.take("!")) {
            return new JsonPath.Not(predicate(primary()));
        }
        Node left = sum();
        Comparison comparison = COMPARISONS.get(tokens.peek());
        if (comparison != null) {
            tokens.take();
            return new JsonPath.Compare(comparison, left, sum());
        }
        if (tokens.take("starts")) {
            tokens.expect("with");
            return new JsonPath.StartsWith(left, primary());
        }
        return tokens.take("like_regex") ? new JsonPath.LikeRegex(left, regularExpression()) : left;
    }

    private Node sum() {
        Node left = product();
        while (isAtOneOf("+-")) {
            left = new JsonPath.Arithmetic(tokens.take().charAt(0), left, product());
        }
        return left;
    }

    private Node product() {
        Node left = signed();
        while (isAtOneOf("*/%")) {
            left = new JsonPath.Arithmetic(tokens.take().charAt(0), left, signed());
        }
        return left;
    }

    private Node signed() {
        if (isAtOneOf("+-")) {
            return new JsonPath.Signed(tokens.take().equals("-"), signed());
        }
        Node base = primary();
        while (isAtOneOf(".[?")) {
            base = new JsonPath.Access(
                    base, tokens.take(".") ? afterDot() : tokens.take("[") ? subscripts() : filter());
        }
        return base;
    }

    private Node primary() {
        if (tokens.take("$")) {
            return Anchor.ROOT;
        } else if (tokens.take("@")) {
            return anchor(Anchor.CURRENT, openFilters, "@ is not allowed in root expressions");
        } else if (tokens.take("last")) {
            return anchor(Anchor.LAST, openSubscripts, "LAST is allowed only in array subscripts");
        } else if (tokens.take("exists")) {
            return new JsonPath.Exists(parenthesized());
        } else if (tokens.peek().startsWith("$")) {
            return new JsonPath.Variable(name(tokens.take().substring(1)));
        } else if (tokens.isAtNumber()) {
            return new JsonPath.Literal(Items.of(number()));
        } else if (tokens.isAtString() || CONSTANTS.contains(tokens.peek())) {
            return new JsonPath.Literal(json(tokens.take()));
        }
        Node inner = parenthesized();
        if (inner instanceof Predicate predicate && tokens.take("is")) {
            tokens.expect("unknown");
            return new JsonPath.IsUnknown(predicate);
        }
        return inner;
    }

    private Node parenthesized() {
        tokens.expect("(");
        Node inner = disjunction();
        tokens.expect(")");
        return inner;
    }

    private Step afterDot() {
        if (tokens.take("*")) {
            return Wildcard.MEMBERS;
        }
        if (tokens.take("**")) {
            return descendants();
        }
        if (!tokens.isAtName() && !tokens.isAtString()) {
            throw tokens.unexpected();
        }
        String word = tokens.take();
        return tokens.peek().equals("(") ? method(word.toLowerCase(Locale.ROOT)) : new JsonPath.Member(name(word));
    }

    private Step method(String name) {
        if (name.equals("datetime") || name.equals("keyvalue")) {
            throw SqlException.unsupported("jsonpath item method ." + name + "()");
        }
        for (Method method : Method.values()) {
            if (method.name().equalsIgnoreCase(name)) {
                tokens.expect("(");
                tokens.expect(")");
                return method;
            }
        }
        throw tokens.unexpected();
    }

    private Step descendants() {
        if (!tokens.take("{")) {
            return new Descendants(0, Descendants.DEEPEST);
        }
        int first = level();
        Step step = new Descendants(first, tokens.take("to") ? level() : first);
        tokens.expect("}");
        return step;
    }

    private int level() {
        return tokens.take("last") ? Descendants.DEEPEST : (int) number().toLong(0, Integer.MAX_VALUE, "integer");
    }

    private Step subscripts() {
        if (tokens.take("*")) {
            tokens.expect("]");
            return Wildcard.ELEMENTS;
        }
        List<Range> ranges = new ArrayList<>();
        openSubscripts++;
        do {
            Node from = sum();
            ranges.add(new Range(from, tokens.take("to") ? sum() : from));
        } while (tokens.take(","));
        openSubscripts--;
        tokens.expect("]");
        return new JsonPath.Subscripts(ranges);
    }

    private Step filter() {
        tokens.expect("?");
        tokens.expect("(");
        openFilters++;
        Predicate condition = predicate(disjunction());
        openFilters--;
        tokens.expect(")");
        return new JsonPath.Filter(condition);
    }

    private Regex regularExpression() {
        String pattern = string();
        int flags = RegexOptions.RE2 | RegexOptions.STOP_AT_NEWLINE;
        for (char flag : (tokens.take("flag") ? string() : "").toCharArray()) {
            switch (flag) {
                case 'i' -> flags |= RegexOptions.IGNORE_CASE;
                case 's' -> flags &= ~RegexOptions.STOP_AT_NEWLINE;
                case 'm' -> flags |= RegexOptions.ANCHOR_AT_NEWLINE;
                case 'q' -> flags |= RegexOptions.LITERAL;
                case 'x' -> throw SqlException.unsupported("the flag \"x\" of like_regex");
                default ->
                    throw new SqlException(SqlState.SYNTAX_ERROR, "invalid input syntax for type jsonpath")
                            .withDetail("The flags of like_regex are i, s, m and q.");
            }
        }
        return Regex.compile(pattern, flags);
    }

    private String string() {
        if (!tokens.isAtString()) {
            throw tokens.unexpected();
        }
        return name(tokens.take()).toString();
    }

    private Decimal number() {
        if (!tokens.isAtNumber()) {
            throw tokens.unexpected();
        }
        Bytes text = Bytes.ofUtf8(tokens.take());
        return new Decimal().parse(text.array(), 0, text.length());
    }

    private boolean isAtOneOf(String symbols) {
        return tokens.peek().length() == 1 && symbols.contains(tokens.peek());
    }

    private Predicate predicate(Node node) {
        if (node instanceof Predicate predicate) {
            return predicate;
        }
        throw tokens.unexpected();
    }

    /** The left operand of the operator that is next, which this moves past. */
    private Predicate predicateBefore(Node node) {
        Predicate left = predicate(node);
        tokens.take();
        return left;
    }

    private static Node anchor(Anchor anchor, int enclosing, String ifNone) {
        if (enclosing == 0) {
            throw new SqlException(SqlState.SYNTAX_ERROR, ifNone);
        }
        return anchor;
    }

    private static Bytes name(String token) {
        return token.startsWith("\"") ? json(token).appendString(new Bytes()) : Bytes.ofUtf8(token);
    }

    private static Jsonb json(String text) {
        return new Jsonb()
                .reset(TextForm.parse(SqlType.JSONB, text, ZoneOffset.UTC)
                        .toCell()
                        .bytes());
    }
}
