package io.frazil.core.option;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Masks some secret values, and the passwords of all URLs, in text that is about to be shown. Immutable. */
public final class Concealment {
    public static final String MASK = "********";
    public static final Concealment NONE = new Concealment(List.of());

    /** In a URL, or a whole text without a scheme. It runs to the last {@code @}, which people do not always escape. */
    private static final Pattern USER_INFO =
            Pattern.compile("((?:://|^(?!\\S*://))[^\\s/:\\[]{0,256}+:)(\\S{1,8192})(?=@)");

    private static final Pattern PARAMETER = Pattern.compile(
            "(?i)([?&;][\\w.-]{0,64}(?:password|pwd|secret|token|credential|signature|key)=)([^\\s&;]++)");
    private static final Pattern QUOTED_PASSWORD = Pattern.compile("(?i)((?:password|secret)\\s?=\\s?[\"'])([^\"']++)");

    /** A shorter value is masked only as a word of its own, or it would garble other words. */
    private static final int LEAST_MASKED_ANYWHERE = 8;

    /** Longest first, since one may hold another. */
    private final List<String> values;

    private Concealment(List<String> values) {
        this.values = values;
    }

    /** Masks the passwords of the URLs in a text. */
    public static String inUrls(String text) {
        String replacement = "$1" + MASK;
        return PARAMETER
                .matcher(USER_INFO.matcher(text).replaceAll(replacement))
                .replaceAll(replacement);
    }

    public static boolean hasUrlPassword(String text) {
        return USER_INFO.matcher(text).find() || PARAMETER.matcher(text).find();
    }

    /** Also masks {@code value}, and the parts of it that a library might quote alone. */
    public Concealment with(String value) {
        List<String> parts = new ArrayList<>(value.strip().lines().toList());
        for (Pattern pattern : List.of(USER_INFO, PARAMETER, QUOTED_PASSWORD)) {
            for (Matcher found = pattern.matcher(value); found.find(); ) {
                parts.add(found.group(2));
            }
        }
        if (!value.contains("://")) {
            parts.add(value.substring(value.indexOf(':') + 1));
        }
        return new Concealment(Stream.concat(values.stream(), parts.stream())
                .filter(part -> !part.isBlank())
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList());
    }

    public String apply(String text) {
        String masked = text;
        for (String value : values) {
            if (value.length() >= LEAST_MASKED_ANYWHERE) {
                masked = masked.replace(value, MASK);
            } else if (masked.contains(value)) {
                masked = masked.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(value) + "(?!\\p{Alnum})", MASK);
            }
        }
        return inUrls(masked);
    }
}
