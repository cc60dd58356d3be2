package io.frazil.functions.regex;

import static io.frazil.functions.regex.RegexOptions.IGNORE_CASE;
import static io.frazil.functions.regex.RegexOptions.RE2;
import static io.frazil.functions.regex.RegexOptions.STOP_AT_NEWLINE;
import static io.frazil.functions.regex.RegexSource.END;
import static io.frazil.functions.regex.RegexSource.invalid;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what stands for one character of a text: a literal, a dot, an escape or a bracket expression. */
final class SetParser {
    private static final String UNBALANCED = "brackets [] not balanced";
    private static final Map<String, String> ESCAPES =
            Map.of("\\d", "digit", "\\s", "space", "\\w", "word", "\\D", "^digit", "\\S", "^space", "\\W", "^word");

    /** Bounds the memory of all the sets of a pattern. */
    private static final int MAX_RANGES = 1 << 23;

    private final RegexSource source;
    private int ranges;

    SetParser(RegexSource source) {
        this.source = source;
    }

    CharacterSet read() {
        if (source.isQuoting()) {
            return withCases(CharacterSet.of(source.next()));
        }
        if (source.skip(".")) {
            return withoutStop(CharacterSet.ALL);
        }
        if (source.skip("[")) {
            return counted(bracket());
        }
        CharacterSet escaped = classEscape();
        return escaped != null ? escaped : withCases(CharacterSet.of(character()));
    }

    private CharacterSet bracket() {
        boolean negated = source.skip("^");
        Set<CharacterSet> listed = new HashSet<>();
        Set<CharacterSet> members = new HashSet<>();
        do {
            CharacterSet named = source.isAtClass() ? bracketedClass() : classEscape();
            if (named != null) {
                members.add(named);
            } else {
                listed.add(counted(range()));
            }
            if (source.startsWith("-") && !source.startsWith("-]") && !source.has(RE2)) {
                throw invalidRange();
            }
        } while (!source.skip("]"));
        members.add(withCases(CharacterSet.union(listed)));
        CharacterSet all = CharacterSet.union(members);
        return negated ? withoutStop(all.complement()) : all;
    }

    private CharacterSet bracketedClass() {
        source.skip("[:");
        boolean negated = source.has(RE2) && source.skip("^");
        String name = source.readUntil(":]", UNBALANCED);
        boolean isCase = name.equals("lower") || name.equals("upper");
        return negatedIf(negated, CharacterClasses.named(isCase && source.has(IGNORE_CASE) ? "alpha" : name));
    }

    /** Reads an escape that stands for a class, if one comes next. */
    private @Nullable CharacterSet classEscape() {
        if (source.peek() != '\\') {
            return null;
        }
        for (Map.Entry<String, String> escape : ESCAPES.entrySet()) {
            if (source.skip(escape.getKey())) {
                String name = escape.getValue();
                return negatedIf(name.startsWith("^"), CharacterClasses.named(name.replace("^", "")));
            }
        }
        boolean negated = source.startsWith("\\P");
        if (!source.has(RE2) || !(source.skip("\\p") || source.skip("\\P"))) {
            return null;
        }
        boolean braced = source.skip("{");
        negated ^= braced && source.skip("^");
        String name = braced ? source.readUntil("}", "invalid character class") : String.valueOf((char) source.next());
        return negatedIf(negated, withCases(CharacterClasses.property(name)));
    }

    private CharacterSet range() {
        int first = element();
        int last = first;
        if (!source.startsWith("-]") && source.skip("-")) {
            last = (source.isAtClass() && !source.has(RE2)) || classEscape() != null ? END : element();
        }
        if (last < first) {
            throw invalidRange();
        }
        return CharacterSet.range(first, last);
    }

    private int element() {
        for (String mark : source.has(RE2) ? List.<String>of() : List.of(".", "=")) {
            if (source.skip("[" + mark)) {
                String element = source.readUntil(mark + "]", UNBALANCED);
                if (element.codePointCount(0, element.length()) != 1) {
                    throw invalid("invalid collating element");
                }
                return element.codePointAt(0);
            }
        }
        if (source.peek() == END) {
            throw invalid(UNBALANCED);
        }
        return character();
    }

    private int character() {
        return source.skip("\\") ? source.readEscapedCharacter() : source.next();
    }

    private CharacterSet negatedIf(boolean negated, CharacterSet set) {
        return counted(negated ? set.complement() : set);
    }

    private CharacterSet withCases(CharacterSet set) {
        return source.has(IGNORE_CASE) ? CharacterClasses.inEitherCase(set) : set;
    }

    private CharacterSet withoutStop(CharacterSet set) {
        return source.has(STOP_AT_NEWLINE) ? set.without(CharacterSet.NEWLINE) : set;
    }

    private CharacterSet counted(CharacterSet set) {
        ranges += set.ranges();
        if (ranges > MAX_RANGES) {
            throw RegexSource.tooComplex();
        }
        return set;
    }

    private static RuntimeException invalidRange() {
        return invalid("invalid character range");
    }
}
