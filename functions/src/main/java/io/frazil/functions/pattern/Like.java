package io.frazil.functions.pattern;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.functions.CallSite;
import io.frazil.functions.Effort;
import io.frazil.functions.Scalar;
import io.frazil.functions.text.Rewriting;
import io.frazil.functions.text.Unit;
import java.util.Arrays;

/** LIKE and ILIKE. After a mismatch only the last {@code %} is tried again, which is enough. */
public final class Like {
    private static final byte ESCAPE = '\\';

    private final Unit unit;
    private final Effort effort;
    private final Bytes lowerText = new Bytes();
    private final Bytes lowerPattern = new Bytes();

    public Like(CallSite site) {
        unit = Unit.of(site.argumentType(0));
        effort = new Effort(site.facts());
    }

    @Scalar(
            value = {"~~(text, text) -> bool", "~~(bpchar, text) -> bool", "~~(bytea, bytea) -> bool"},
            doc = "LIKE: % matches any characters, and _ any one.")
    public boolean like(Bytes string, Bytes pattern) {
        byte[] text = string.array();
        int at = 0;
        int next = 0;
        int retryAt = 0;
        int retryNext = -1;
        effort.start(string.length());
        while (at < string.length()) {
            boolean inPattern = next < pattern.length();
            if (inPattern && pattern.byteAt(next) == '%') {
                if (++next == pattern.length()) {
                    return true;
                }
                retryNext = next;
                retryAt = at;
            } else if (inPattern && pattern.byteAt(next) == '_') {
                next++;
                at += unit.width(text[at]);
            } else if (inPattern && literalAt(pattern, next) == text[at]) {
                next += pattern.byteAt(next) == ESCAPE ? 2 : 1;
                at++;
            } else if (retryNext >= 0) {
                effort.spend(2L * (next - retryNext));
                next = retryNext;
                retryAt = nextCandidate(string, retryAt + unit.width(text[retryAt]), pattern.byteAt(next));
                at = retryAt;
            } else {
                return false;
            }
        }
        while (next < pattern.length() && pattern.byteAt(next) == '%') {
            next++;
        }
        return next == pattern.length();
    }

    @Scalar(
            value = {"!~~(text, text) -> bool", "!~~(bpchar, text) -> bool", "!~~(bytea, bytea) -> bool"},
            doc = "NOT LIKE.")
    public boolean notLike(Bytes string, Bytes pattern) {
        return !like(string, pattern);
    }

    @Scalar(
            value = {"~~*(text, text) -> bool", "~~*(bpchar, text) -> bool"},
            doc = "ILIKE, which ignores case.")
    public boolean likeIgnoringCase(Bytes text, Bytes pattern) {
        Rewriting.lower(text, lowerText.clear());
        Rewriting.lower(pattern, lowerPattern.clear());
        return like(lowerText, lowerPattern);
    }

    @Scalar(
            value = {"!~~*(text, text) -> bool", "!~~*(bpchar, text) -> bool"},
            doc = "NOT ILIKE.")
    public boolean notLikeIgnoringCase(Bytes text, Bytes pattern) {
        return !likeIgnoringCase(text, pattern);
    }

    @Scalar(
            value = {"like_escape(text, text) -> text", "like_escape(bytea, bytea) -> bytea"},
            doc = "Rewrites a LIKE pattern from another escape character to the backslash, as ESCAPE does.")
    public void withBackslashes(Bytes pattern, Bytes escape, Bytes out) {
        checkEscape(unit.count(escape));
        boolean escaped = false;
        for (int at = 0; at < pattern.length(); ) {
            int end = at + unit.width(pattern.byteAt(at));
            boolean escapes = !escaped && Arrays.equals(pattern.array(), at, end, escape.array(), 0, escape.length());
            if (escapes || (!escaped && pattern.byteAt(at) == ESCAPE)) {
                out.appendByte(ESCAPE);
            }
            if (!escapes) {
                out.append(pattern.array(), at, end - at);
            }
            escaped = escapes;
            at = end;
        }
    }

    static void checkEscape(int characters) {
        if (characters > 1) {
            throw new SqlException(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape string")
                    .withHint("Escape string must be empty or one character.");
        }
    }

    /** Skips to the first place where a pattern that starts with {@code first} might match. */
    private static int nextCandidate(Bytes string, int start, byte first) {
        int at = start;
        if (first != '_' && first != ESCAPE) {
            while (at < string.length() && string.byteAt(at) != first) {
                at++;
            }
        }
        return at;
    }

    private static byte literalAt(Bytes pattern, int offset) {
        if (pattern.byteAt(offset) != ESCAPE) {
            return pattern.byteAt(offset);
        }
        if (offset + 1 == pattern.length()) {
            throw new SqlException(SqlState.INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
        }
        return pattern.byteAt(offset + 1);
    }
}
