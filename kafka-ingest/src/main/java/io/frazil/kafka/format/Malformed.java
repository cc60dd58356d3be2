package io.frazil.kafka.format;

/** A record is not in its format. The message follows the words "the value" or "the key". */
public final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Malformed(String reason) {
        super(reason, null, false, false);
    }
}
