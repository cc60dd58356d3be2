package io.frazil.iceberg.files;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All that is needed to reach S3. Nothing is ever taken from the environment. */
public record S3Settings(
        URI endpoint,
        String region,
        boolean pathStyle,
        String accessKey,
        String secretKey,
        @Nullable String sessionToken) {
    public static final String ENDPOINT = "s3.endpoint";
    public static final String REGION = "s3.region";
    public static final String PATH_STYLE = "s3.path.style.access";
    public static final String ACCESS_KEY = "s3.access.key";
    public static final String SECRET_KEY = "s3.secret.key";
    public static final String SESSION_TOKEN = "s3.session.token";
    public static final List<String> KEYS =
            List.of(ENDPOINT, REGION, PATH_STYLE, ACCESS_KEY, SECRET_KEY, SESSION_TOKEN);

    private static final Pattern REGION_NAME = Pattern.compile("[A-Za-z0-9_-]+");

    /** What stores other than Amazon's expect in a signature unless they have been told otherwise. */
    private static final String DEFAULT_REGION = "us-east-1";

    /** Reads the options named in {@link #KEYS}, with any secret revealed. */
    public static S3Settings of(Options options) {
        Optional<URI> endpoint = endpoint(options);
        String region =
                region(options).orElseGet(() -> endpoint.isPresent() ? DEFAULT_REGION : needed(options, REGION));
        return new S3Settings(
                endpoint.orElseGet(() -> URI.create(
                        "https://s3." + region + ".amazonaws.com" + (region.startsWith("cn-") ? ".cn" : ""))),
                region,
                options.flag(PATH_STYLE).orElse(endpoint.isPresent()),
                needed(options, ACCESS_KEY),
                needed(options, SECRET_KEY),
                options.text(SESSION_TOKEN).map(String::strip).orElse(null));
    }

    /** Refuses a bad value, but not a missing one, which a REST catalog may supply. */
    public static void check(Options options) {
        endpoint(options);
        region(options);
        options.flag(PATH_STYLE);
    }

    private static Optional<URI> endpoint(Options options) {
        return options.text(ENDPOINT).map(text -> HttpAddresses.parse(ENDPOINT, text));
    }

    private static Optional<String> region(Options options) {
        Optional<String> region = options.text(REGION).map(String::strip);
        if (region.isPresent() && !REGION_NAME.matcher(region.get()).matches()) {
            throw options.invalid(REGION, "a region's name, such as 'eu-west-1'");
        }
        return region;
    }

    private static String needed(Options options, String key) {
        return options.text(key)
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .orElseThrow(() -> new SqlException(
                                SqlState.INVALID_PARAMETER_VALUE, "option \"" + key + "\" is required for S3")
                        .withHint("Frazil takes no keys or region from the environment."));
    }

    @Override
    public String toString() {
        return "S3 at " + endpoint;
    }
}
