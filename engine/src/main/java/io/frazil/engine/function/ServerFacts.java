package io.frazil.engine.function;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.engine.system.inventory.Oids;
import io.frazil.functions.Scalar;
import java.util.Locale;

/** What tools ask about a server, and has one answer for every Frazil. */
public final class ServerFacts {
    private static final String UTF8 = "UTF8";

    private ServerFacts() {}

    @Scalar(value = "getdatabaseencoding() -> name", total = true, doc = "UTF8.")
    public static void encoding(Bytes out) {
        out.appendUtf8(UTF8);
    }

    @Scalar(
            value = "pg_encoding_to_char(int4) -> name",
            total = true,
            doc = "The name of an encoding that Frazil has, or else no text.")
    public static void encodingName(long number, Bytes out) {
        if (number == 0 || number == Oids.UTF8_ENCODING) {
            out.appendUtf8(number == 0 ? "SQL_ASCII" : UTF8);
        }
    }

    @Scalar(
            value = "pg_char_to_encoding(name) -> int4",
            total = true,
            doc = "The number of an encoding that Frazil has, or else -1.")
    public static long encodingNumber(Bytes name) {
        return switch (name.toString().toUpperCase(Locale.ROOT).replaceAll("[-_]", "")) {
            case UTF8, "UNICODE" -> Oids.UTF8_ENCODING;
            case "SQLASCII" -> 0;
            default -> -1;
        };
    }

    @Scalar(
            value = "pg_is_in_recovery() -> bool",
            total = true,
            doc = "False, because a server takes clients only once it has recovered.")
    public static boolean isInRecovery() {
        return false;
    }

    @Scalar(
            value = "pg_tablespace_location(oid) -> text",
            total = true,
            doc = "No text, as for PostgreSQL's own tablespaces.")
    public static void tablespaceLocation(long tablespace, Cell out) {
        out.startBytes();
    }
}
