package io.frazil.iceberg.files;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Iceberg's locations, which look like URIs but are not escaped. */
public final class Locations {
    private static final String LOCAL = "file:";
    private static final Pattern S3 = Pattern.compile("s3[an]?://([^/]+)/?(.*)", Pattern.DOTALL);

    /** A place in S3. */
    record S3Object(String bucket, String key) {}

    private Locations() {}

    public static String of(Path absolute) {
        return LOCAL + "//" + absolute;
    }

    public static boolean isLocal(String location) {
        return location.startsWith(LOCAL) || location.startsWith("/");
    }

    public static boolean isS3(String location) {
        return S3.matcher(location).matches();
    }

    public static Path localPath(String location) {
        return Path.of(location.startsWith(LOCAL) ? location.substring(LOCAL.length()) : location)
                .normalize();
    }

    static S3Object s3Object(String location) {
        Matcher parts = S3.matcher(location);
        if (!parts.matches()) {
            throw new IllegalArgumentException("\"" + location + "\" is not in S3");
        }
        return new S3Object(parts.group(1), parts.group(2));
    }

    /**
     * Whether {@code location} is somewhere under {@code folder}, however each spells its scheme. Nothing is under a
     * folder in a store that Frazil cannot reach.
     */
    public static boolean isUnder(String location, String folder) {
        if (isLocal(folder)) {
            return isLocal(location) && localPath(location).startsWith(localPath(folder));
        }
        if (!isS3(folder)) {
            return false;
        }
        S3Object root = s3Object(folder.endsWith("/") ? folder : folder + "/");
        return isS3(location)
                && s3Object(location).bucket().equals(root.bucket())
                && s3Object(location).key().startsWith(root.key());
    }
}
