package io.frazil.functions.jsonpath;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.ArrayDeque;
import java.util.Deque;

/** Refuses a pattern that RE2/J would run out of memory or stack on. It writes repetitions out, and has no limit itself. */
final class RegexSize {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_STEPS = 10_000;

    /** A repetition with its two bounds, flags, a quoted text, an escape, a class, or any other character. */
    private static final Pattern TOKEN = Pattern.compile(
            "\\{(\\d{1,9})(?:,(\\d{0,9}))?\\}|\\(\\?[\\w-]*\\)|\\\\Q.*?(?:\\\\E|$)|\\\\x\\{\\w*\\}|\\\\."
                    + "|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]\\\\])*\\]|.",
            Pattern.DOTALL);

    private RegexSize() {}

    static void check(String pattern) {
        checkSteps(pattern.length());
        Deque<Long> outside = new ArrayDeque<>();
        long steps = 0;
        long last = 0;
        for (Matcher token = TOKEN.matcher(pattern); token.find(); checkSteps(steps)) {
            if (token.group(1) != null) {
                long repeated = last * Math.max(1, Math.max(bound(token, 1), bound(token, 2)));
                steps += repeated - last;
                last = repeated;
            } else if (token.group().equals("(")) {
                outside.push(steps);
                checkDepth(outside.size());
            } else if (token.group().equals(")") && !outside.isEmpty()) {
                last = ++steps - outside.pop();
            } else {
                int size = token.group().startsWith("\\Q") ? token.group().length() : 1;
                steps += size;
                last = mayAddNothing(token.group()) ? last + size : size;
            }
        }
    }

    /** After such a token, a repetition may apply to what came before it. */
    private static boolean mayAddNothing(String token) {
        return "?*+".contains(token) || token.startsWith("(?") || token.startsWith("\\Q");
    }

    private static long bound(Matcher repetition, int group) {
        String digits = repetition.group(group);
        return digits == null || digits.isEmpty() ? 0 : Long.parseLong(digits);
    }

    private static void checkSteps(long steps) {
        if (steps > MAX_STEPS) {
            throw tooComplex();
        }
    }

    private static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw tooComplex();
        }
    }

    private static SqlException tooComplex() {
        return new SqlException(
                SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression: regular expression is too complex");
    }
}
