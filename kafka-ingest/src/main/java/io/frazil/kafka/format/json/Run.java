package io.frazil.kafka.format.json;

/** The spans of some records, which are all in the array that {@link #json} points at. */
final class Run {
    final JsonScanner json = new JsonScanner();
    final long[] spans;
    /** How many spans each record has. */
    final int width;
    /** Scratch space, with a word for each record. */
    final long[] values;

    Run(int width, int records) {
        this.width = width;
        spans = new long[width * records];
        values = new long[records];
    }

    byte[] text() {
        return json.syntax().text();
    }

    long span(int record, int slot) {
        return spans[record * width + slot];
    }
}
