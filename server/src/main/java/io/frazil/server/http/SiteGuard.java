package io.frazil.server.http;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import io.frazil.core.login.Logins;
import java.util.Optional;
import java.util.regex.Pattern;

/** Keeps a page from elsewhere from using its visitor's browser to reach the server. */
final class SiteGuard {
    /** Only spellings that no name server has a say in. */
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1])(:\\d{1,5})?");

    private final Logins logins;

    SiteGuard(Logins logins) {
        this.logins = logins;
    }

    void check(Request request) {
        String host = request.header("Host").orElse("localhost");
        // A page whose own name has been pointed at loopback counts as the same site, but has to send that name.
        if (logins.isOpen() && !LOOPBACK.matcher(host).matches()) {
            throw new Refusal(HTTP_FORBIDDEN, "while the server has no password, it answers only as localhost");
        }
        Optional<String> origin = request.header("Origin");
        boolean foreign = origin.isPresent()
                ? !origin.get().equalsIgnoreCase("http://" + host)
                        && !origin.get().equalsIgnoreCase("https://" + host)
                : request.header("Sec-Fetch-Site")
                                .filter(site -> site.endsWith("-site"))
                                .isPresent()
                        && !followsLink(request);
        if (foreign) {
            throw new Refusal(HTTP_FORBIDDEN, "requests from the pages of other sites are refused");
        }
    }

    /** The page that has the link cannot read the answer. */
    private static boolean followsLink(Request request) {
        return request.method().equals("GET")
                && request.header("Sec-Fetch-Dest").equals(Optional.of("document"));
    }
}
