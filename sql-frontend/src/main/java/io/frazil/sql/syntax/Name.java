package io.frazil.sql.syntax;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** An identifier and where it was written. */
public record Name(String text, int position) {
    /** How long an identifier can be, in UTF-8. */
    public static final int MAX_BYTES = 63;

    private static final int MAX_BYTES_PER_CHAR = 3;

    /** The whole characters of {@code text} that fit in an identifier. */
    public static String truncated(String text) {
        if (text.length() <= MAX_BYTES / MAX_BYTES_PER_CHAR) {
            return text;
        }
        CharBuffer characters = CharBuffer.wrap(text);
        StandardCharsets.UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(MAX_BYTES), true);
        return text.substring(0, characters.position());
    }

    public static List<String> texts(List<Name> names) {
        return names.stream().map(Name::text).toList();
    }
}
