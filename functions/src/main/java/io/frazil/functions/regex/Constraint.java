package io.frazil.functions.regex;

/** What matches between two characters, depending on what they are. */
enum Constraint {
    TEXT_START,
    TEXT_END,
    LINE_START,
    LINE_END,
    WORD_START,
    WORD_END,
    WORD_BOUNDARY,
    NO_WORD_BOUNDARY;

    /** All that a constraint needs to know of what is on one side. */
    enum Side {
        EDGE,
        NEWLINE,
        WORD,
        OTHER;

        /** Its place in {@link #values()}. */
        @SuppressWarnings("EnumOrdinal") // It indexes tables in memory, and is never stored.
        int index() {
            return ordinal();
        }
    }

    boolean holds(Side before, Side after) {
        return switch (this) {
            case TEXT_START -> before == Side.EDGE;
            case TEXT_END -> after == Side.EDGE;
            case LINE_START -> before == Side.EDGE || before == Side.NEWLINE;
            case LINE_END -> after == Side.EDGE || after == Side.NEWLINE;
            case WORD_START -> before != Side.WORD && after == Side.WORD;
            case WORD_END -> before == Side.WORD && after != Side.WORD;
            case WORD_BOUNDARY -> (before == Side.WORD) != (after == Side.WORD);
            case NO_WORD_BOUNDARY -> (before == Side.WORD) == (after == Side.WORD);
        };
    }

    /** The kind of neighbor that it tells from others. */
    Side looksFor() {
        return switch (this) {
            case TEXT_START, TEXT_END -> Side.EDGE;
            case LINE_START, LINE_END -> Side.NEWLINE;
            case WORD_START, WORD_END, WORD_BOUNDARY, NO_WORD_BOUNDARY -> Side.WORD;
        };
    }
}
