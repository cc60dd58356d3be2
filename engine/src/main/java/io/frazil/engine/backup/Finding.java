package io.frazil.engine.backup;

/** What a restore has done about one sink or archive, as a sentence, and whether somebody has to look at it. */
public record Finding(String text, boolean needsAttention) {

    /** A count with its noun, such as "1 row". */
    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    static Finding done(String subject, String what) {
        return new Finding(subject + ": " + what, false);
    }

    static Finding warning(String subject, String what) {
        return new Finding(subject + ": " + what, true);
    }
}
