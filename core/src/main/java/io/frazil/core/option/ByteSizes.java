package io.frazil.core.option;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people write them, such as {@code 512m} or {@code 10 GB}. Each unit is 1,024 of the one before. */
public final class ByteSizes {
    private static final Pattern SIZE = Pattern.compile("([0-9]{1,18}) *(?:([kmgt])i?b?|b|bytes)?");

    private ByteSizes() {}

    /** The number of bytes, unless the text is no whole size or too large a one. */
    public static OptionalLong parse(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            return OptionalLong.empty();
        }
        long count = Long.parseLong(size.group(1));
        int shift = size.group(2) == null ? 0 : 10 * (1 + "kmgt".indexOf(size.group(2)));
        return count <= Long.MAX_VALUE >> shift ? OptionalLong.of(count << shift) : OptionalLong.empty();
    }
}
