package io.frazil.iceberg.catalog;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.iceberg.files.HttpAddresses;
import io.frazil.iceberg.files.Locations;
import io.frazil.iceberg.files.S3Settings;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The catalog and storage options of a sink or source, as they are stored. Without any, the catalog is the embedded one. */
public record CatalogSettings(Options options) {
    public static final CatalogSettings EMBEDDED = new CatalogSettings(Options.NONE);

    static final String TYPE = "catalog.type";
    static final String NAME = "catalog.name";
    static final String ADDRESS = "catalog.uri";
    static final String WAREHOUSE = "warehouse.path";
    static final String TOKEN = "catalog.token";
    static final String CREDENTIAL = "catalog.credential";
    static final String TOKEN_ADDRESS = "catalog.oauth2_server_uri";
    static final String SCOPE = "catalog.scope";
    static final String USER = "catalog.jdbc.user";
    static final String PASSWORD = "catalog.jdbc.password";

    private static final List<String> COMMON = List.of(TYPE, NAME, WAREHOUSE);
    private static final List<String> OF_REST = List.of(ADDRESS, TOKEN, CREDENTIAL, TOKEN_ADDRESS, SCOPE);
    private static final List<String> OF_JDBC = List.of(ADDRESS, USER, PASSWORD);
    private static final List<String> UNSUPPORTED_TYPES = List.of("hive", "glue", "snowflake");

    /** Every option that {@link #of} reads. */
    public static final List<String> KEYS = Stream.of(COMMON, OF_REST, OF_JDBC, S3Settings.KEYS)
            .flatMap(List::stream)
            .distinct()
            .toList();

    enum Type {
        EMBEDDED(List.of()),
        REST(OF_REST),
        JDBC(OF_JDBC),
        STORAGE(List.of());

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
        private final List<String> ownKeys;

        Type(List<String> ownKeys) {
            this.ownKeys = ownKeys;
        }
    }

    /** Checks those of a statement's options that are among {@link #KEYS}, and keeps them. Nothing is contacted. */
    public static CatalogSettings of(Options statement) {
        CatalogSettings given = new CatalogSettings(statement.only(KEYS::contains));
        given.check();
        // A relative path must not change its meaning with the folder that the server is next started in.
        return given.warehouse()
                .filter(path -> Locations.isLocal(path)
                        && !given.options.required(WAREHOUSE).equals(path))
                .map(path -> new CatalogSettings(given.options.with(new Options(Map.of(WAREHOUSE, path)))))
                .orElse(given);
    }

    public boolean isEmbedded() {
        return options.keys().isEmpty();
    }

    /** Names the catalog, without secrets. Settings with equal places find the same tables. */
    public String place() {
        return switch (type()) {
            case EMBEDDED -> "the embedded catalog";
            case REST ->
                "the REST catalog at " + restAddress()
                        + warehouse().map(path -> " for " + path).orElse("");
            case JDBC ->
                "the JDBC catalog \"" + name() + "\" at " + jdbcAddress().place();
            case STORAGE ->
                "the warehouse " + warehouse().orElseThrow()
                        + options.text(S3Settings.ENDPOINT)
                                .map(at -> " at " + at)
                                .orElse("");
        };
    }

    @Override
    public String toString() {
        return place();
    }

    Type type() {
        if (isEmbedded()) {
            return Type.EMBEDDED;
        }
        options.text(TYPE).filter(UNSUPPORTED_TYPES::contains).ifPresent(type -> {
            throw SqlException.unsupported("catalog type '" + type + "'");
        });
        String type = options.choice(TYPE, List.of("rest", "jdbc", "storage"))
                .orElseGet(() -> options.text(ADDRESS).isEmpty() ? "storage" : options.required(TYPE));
        return Type.valueOf(type.toUpperCase(Locale.ROOT));
    }

    String name() {
        return options.text(NAME).orElse(EmbeddedCatalog.NAME);
    }

    /** A location; or for a REST catalog, whatever it calls the warehouse. */
    Optional<String> warehouse() {
        return options.text(WAREHOUSE).map(String::strip).map(path -> type() == Type.REST ? path : absolute(path));
    }

    URI restAddress() {
        return HttpAddresses.parse(ADDRESS, options.required(ADDRESS));
    }

    Optional<URI> tokenAddress() {
        return options.text(TOKEN_ADDRESS).map(text -> HttpAddresses.parse(TOKEN_ADDRESS, text));
    }

    JdbcAddress jdbcAddress() {
        return JdbcAddress.parse(options.required(ADDRESS));
    }

    private void check() {
        Type type = type();
        for (String key : options.keys()) {
            if (!COMMON.contains(key) && !S3Settings.KEYS.contains(key) && !type.ownKeys.contains(key)) {
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "option \"" + key + "\" does not apply to catalog type '"
                                + type.name().toLowerCase(Locale.ROOT) + "'");
            }
        }
        S3Settings.check(options);
        if (type == Type.REST) {
            restAddress();
            tokenAddress();
        } else if (type != Type.EMBEDDED) {
            if (type == Type.JDBC) {
                jdbcAddress();
            }
            if (Locations.isS3(options.required(WAREHOUSE).strip())) {
                S3Settings.of(options);
            }
        }
    }

    private String absolute(String path) {
        if (Locations.isS3(path)) {
            return path.replaceFirst("/+$", "");
        }
        if (!Locations.isLocal(path) && path.contains("://")) {
            throw SqlException.unsupported("a warehouse at " + path.substring(0, path.indexOf("://") + 3))
                    .withHint("Tables can be on the local disk or in S3.");
        }
        SqlException invalid = options.invalid(WAREHOUSE, "a folder, or a place such as 's3://bucket/folder'");
        try {
            Path folder = Locations.localPath(path).toAbsolutePath().normalize();
            if (path.isEmpty() || folder.getNameCount() == 0) {
                throw invalid;
            }
            return Locations.of(folder);
        } catch (InvalidPathException e) {
            throw invalid;
        }
    }
}
