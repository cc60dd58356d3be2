package io.frazil.functions.jsonpath;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Comparison;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.Jsonb.Kind;
import io.frazil.functions.Effort;
import io.frazil.functions.jsonpath.JsonPath.Predicate;
import io.frazil.functions.jsonpath.PathEvaluator.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Tests predicates. One over sequences is true if it holds for any pair of items, and an error makes it unknown. */
record PathPredicates(PathEvaluator evaluator, boolean lax, Effort effort) {
    private static final int STEPS_FOR_A_PAIR = 64;

    Truth test(Predicate predicate, Scope scope) {
        if (predicate instanceof JsonPath.Junction junction) {
            Truth deciding = Truth.of(!junction.all());
            Truth left = test(junction.left(), scope);
            Truth right = left == deciding ? left : test(junction.right(), scope);
            return right == deciding.not() ? left : right;
        } else if (predicate instanceof JsonPath.Not not) {
            return test(not.operand(), scope).not();
        } else if (predicate instanceof JsonPath.IsUnknown unknown) {
            return Truth.of(test(unknown.operand(), scope) == Truth.UNKNOWN);
        }
        try {
            return testItems(predicate, scope);
        } catch (SqlException e) {
            if (!PathEvaluator.isOfData(e)) {
                throw e;
            }
            return Truth.UNKNOWN;
        }
    }

    private Truth testItems(Predicate predicate, Scope scope) {
        if (predicate instanceof JsonPath.Compare compare) {
            return anyPair(
                    evaluator.operands(compare.left(), scope),
                    evaluator.operands(compare.right(), scope),
                    (left, right) -> compare(compare.comparison(), left, right));
        } else if (predicate instanceof JsonPath.StartsWith startsWith) {
            List<Jsonb> prefixes = new ArrayList<>();
            evaluator.run(startsWith.prefix(), scope, prefixes::add);
            return anyPair(evaluator.operands(startsWith.whole(), scope), prefixes, PathPredicates::startsWith);
        } else if (predicate instanceof JsonPath.LikeRegex like) {
            return anyPair(
                    evaluator.operands(like.operand(), scope),
                    List.of(Items.NULL),
                    (item, unused) -> item.kind() == Kind.STRING
                            ? Truth.of(like.pattern().reset(text(item), effort).occurs())
                            : Truth.UNKNOWN);
        }
        return Truth.of(evaluator.exists(((JsonPath.Exists) predicate).operand(), scope));
    }

    /** If there are both true and unknown pairs, lax mode answers true and strict mode unknown. */
    private Truth anyPair(List<Jsonb> lefts, List<Jsonb> rights, BiFunction<Jsonb, Jsonb, Truth> test) {
        Truth result = Truth.FALSE;
        for (Jsonb left : lefts) {
            for (Jsonb right : rights) {
                effort.spend(STEPS_FOR_A_PAIR);
                Truth pair = test.apply(left, right);
                if (pair == (lax ? Truth.TRUE : Truth.UNKNOWN)) {
                    return pair;
                }
                result = pair == Truth.FALSE ? result : pair;
            }
        }
        return result;
    }

    private static Truth compare(Comparison comparison, Jsonb left, Jsonb right) {
        if (left.kind() != right.kind()) {
            boolean withNull = left.kind() == Kind.NULL || right.kind() == Kind.NULL;
            return withNull ? Truth.of(comparison == Comparison.NOT_EQUAL) : Truth.UNKNOWN;
        }
        return switch (left.kind()) {
            case NULL -> Truth.of(comparison.holds(0));
            case BOOLEAN -> Truth.of(comparison.holds(Boolean.compare(left.booleanValue(), right.booleanValue())));
            case NUMBER -> Truth.of(comparison.holds(left.number(new Decimal()).compare(right.number(new Decimal()))));
            case STRING -> Truth.of(comparison.holds(text(left).compareContent(text(right))));
            case ARRAY, OBJECT -> Truth.UNKNOWN;
        };
    }

    private static Truth startsWith(Jsonb whole, Jsonb prefix) {
        if (whole.kind() != Kind.STRING || prefix.kind() != Kind.STRING) {
            return Truth.UNKNOWN;
        }
        Bytes start = text(whole);
        start.truncate(prefix.stringLength());
        return Truth.of(start.contentEquals(text(prefix)));
    }

    private static Bytes text(Jsonb string) {
        return string.appendString(new Bytes());
    }
}
