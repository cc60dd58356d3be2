package io.frazil.kafka.format.json;

/** A record is not JSON. The message follows the words "the value". */
final class MalformedJson extends RuntimeException {
    private static final long serialVersionUID = 1;

    MalformedJson(String reason) {
        super(reason, null, false, false);
    }
}
