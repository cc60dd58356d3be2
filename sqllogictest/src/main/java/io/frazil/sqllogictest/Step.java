package io.frazil.sqllogictest;

import java.util.List;

/**
 * One record of a script.
 *
 * @param preamble the comments and blank lines before it, kept so that recording does not lose them
 * @param header the words of its first line
 * @param body the lines after that, up to {@code ----} or a blank line
 * @param expected the lines after {@code ----}
 */
record Step(int line, List<String> preamble, List<String> header, List<String> body, List<String> expected) {
    String keyword() {
        return header.get(0);
    }

    /** The header from its {@code index}th word on. */
    String wordsFrom(int index) {
        return String.join(" ", header.subList(Math.min(index, header.size()), header.size()));
    }

    boolean isSql() {
        return keyword().equals("statement") || keyword().equals("query");
    }

    boolean expectsError() {
        return header.size() > 2 && header.get(1).equals("error");
    }

    boolean has(String option) {
        return !expectsError() && header.contains(option);
    }

    String sql() {
        return String.join("\n", body);
    }
}
