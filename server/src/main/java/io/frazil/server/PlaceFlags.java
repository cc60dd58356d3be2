package io.frazil.server;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.iceberg.files.Locations;
import io.frazil.iceberg.files.S3Settings;
import io.frazil.iceberg.files.StoreFolder;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where a backup is. Keys have no flags, because other users of the machine can read a command line. */
final class PlaceFlags {

    @Parameters(paramLabel = "DIR_OR_S3_URL", description = "The backup's own folder, or s3://bucket/folder.")
    private String location = "";

    @Option(names = "--s3-region", paramLabel = "NAME", description = "The bucket's region (default: AWS_REGION).")
    private @Nullable String region;

    @Option(
            names = "--s3-endpoint",
            paramLabel = "URL",
            description = "A store other than Amazon's (default: AWS_ENDPOINT_URL).")
    private @Nullable String endpoint;

    @Option(
            names = "--s3-path-style",
            paramLabel = "BOOLEAN",
            arity = "1",
            description = "Whether the bucket goes in the path (default: only with an endpoint).")
    private @Nullable Boolean pathStyle;

    StoreFolder open() {
        if (Locations.isS3(location)) {
            return StoreFolder.inS3(location, settings());
        }
        if (location.isBlank() || (location.matches("\\w+:/.*") && !Locations.isLocal(location))) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "\"" + location + "\" is neither a folder nor s3://bucket/folder");
        }
        Path folder = Locations.localPath(location);
        return StoreFolder.local(folder, new Storage(new LocalDisk(), failure -> {}));
    }

    private S3Settings settings() {
        Map<String, String> options = new HashMap<>();
        Optional.ofNullable(endpoint)
                .or(() -> variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"))
                .ifPresent(value -> options.put(S3Settings.ENDPOINT, value));
        Optional.ofNullable(region)
                .or(() -> variable("AWS_REGION", "AWS_DEFAULT_REGION"))
                .ifPresent(value -> options.put(S3Settings.REGION, value));
        if (options.isEmpty()) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "S3 needs --s3-region or --s3-endpoint");
        }
        if (pathStyle != null) {
            options.put(S3Settings.PATH_STYLE, pathStyle.toString());
        }
        options.put(S3Settings.ACCESS_KEY, key("AWS_ACCESS_KEY_ID"));
        options.put(S3Settings.SECRET_KEY, key("AWS_SECRET_ACCESS_KEY"));
        variable("AWS_SESSION_TOKEN").ifPresent(value -> options.put(S3Settings.SESSION_TOKEN, value));
        return S3Settings.of(new Options(options));
    }

    private static String key(String name) {
        return variable(name)
                .orElseThrow(() -> new SqlException(SqlState.INVALID_PARAMETER_VALUE, "S3 needs the variable " + name));
    }

    private static Optional<String> variable(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.ofNullable(System.getenv(name)))
                .filter(value -> !value.isBlank())
                .findFirst();
    }
}
