package io.frazil.iceberg.files;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.net.URI;
import java.net.URISyntaxException;

/** Options that name an HTTP service. */
public final class HttpAddresses {
    private HttpAddresses() {}

    /** The address without a trailing slash. An error does not repeat the value, which could hold a password. */
    public static URI parse(String option, String text) {
        SqlException invalid = new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, "invalid value for option \"" + option + "\"")
                .withHint("It must be an address such as 'https://host:8181', without a user, password or query.");
        try {
            URI address = new URI(text.strip().replaceFirst("/+$", ""));
            boolean http =
                    "http".equalsIgnoreCase(address.getScheme()) || "https".equalsIgnoreCase(address.getScheme());
            if (!http
                    || address.getHost() == null
                    || address.getPort() > 0xFFFF
                    || address.getRawUserInfo() != null
                    || address.getRawQuery() != null
                    || address.getRawFragment() != null) {
                throw invalid;
            }
            return address;
        } catch (URISyntaxException e) {
            throw invalid;
        }
    }
}
