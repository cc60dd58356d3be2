package io.frazil.functions.format;

/** What templates of every kind share: keywords among literal text, where double quotes keep text literal. */
final class Template {
    private Template() {}

    /** Takes the parts of a template in order. */
    interface Builder {
        /** Takes the keyword at {@code position} and returns the position after it, or the same if there is none. */
        int keyword(String text, int position);

        void literal(int codePoint, boolean quoted);
    }

    static void scan(String text, Builder builder) {
        boolean quoted = false;
        int at = 0;
        while (at < text.length()) {
            int after = quoted ? at : builder.keyword(text, at);
            if (after > at) {
                at = after;
            } else if (text.charAt(at) == '"') {
                quoted = !quoted;
                at++;
            } else {
                boolean escape =
                        text.charAt(at) == '\\' && at + 1 < text.length() && (quoted || text.charAt(at + 1) == '"');
                int literal = text.codePointAt(escape ? ++at : at);
                builder.literal(literal, quoted);
                at += Character.charCount(literal);
            }
        }
    }
}
