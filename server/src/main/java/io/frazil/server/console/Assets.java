package io.frazil.server.console;

import static java.net.HttpURLConnection.HTTP_NOT_MODIFIED;
import static java.net.HttpURLConnection.HTTP_OK;

import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import com.google.common.io.Resources;
import io.frazil.server.http.HttpPort;
import io.frazil.server.http.Request;
import io.frazil.server.http.Route;
import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's own files, and those that it uses of its libraries. They hold no data, so they need no login. */
final class Assets implements Route {
    /** With trusted types and no policy to make them, the browser itself refuses to turn a string into markup. */
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
                    + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'; trusted-types 'none'";

    private static final String CODEMIRROR = "/META-INF/resources/webjars/codemirror/5.65.16/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
    private static final Map<String, String> LIBRARIES = Map.of(
            "/lib/codemirror.js", CODEMIRROR + "lib/codemirror.js",
            "/lib/codemirror.css", CODEMIRROR + "lib/codemirror.css",
            "/lib/codemirror-sql.js", CODEMIRROR + "mode/sql/sql.js",
            "/lib/codemirror-brackets.js", CODEMIRROR + "addon/edit/matchbrackets.js",
            "/lib/uplot.js", UPLOT + "dist/uPlot.esm.js",
            "/lib/uplot.css", UPLOT + "dist/uPlot.min.css");

    private static final Pattern OWN = Pattern.compile("(/[a-z]+)?/[a-z-]+\\.[a-z]+");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    @Override
    public boolean needsLogin() {
        return false;
    }

    @Override
    public void answer(Request request) throws IOException {
        request.requireMethod("GET", "HEAD");
        String path = request.path().length() <= 1 ? "/index.html" : request.path();
        URL file = find(path);
        String type = TYPES.get(Files.getFileExtension(path));
        if (file == null || type == null) {
            throw HttpPort.notFound();
        }
        byte[] content = Resources.toByteArray(file);
        String version = "\"" + Hashing.murmur3_128().hashBytes(content) + "\"";
        request.setHeader("Content-Security-Policy", POLICY);
        request.setHeader("Referrer-Policy", "same-origin");
        request.setHeader("Cache-Control", "no-cache");
        request.setHeader("ETag", version);
        if (request.header("If-None-Match").equals(Optional.of(version))) {
            request.respond(HTTP_NOT_MODIFIED);
        } else {
            request.respond(HTTP_OK, type + "; charset=utf-8", content);
        }
    }

    private static @Nullable URL find(String path) {
        String library = LIBRARIES.get(path);
        if (library != null) {
            return Assets.class.getResource(library);
        }
        return OWN.matcher(path).matches() ? Assets.class.getResource("web" + path) : null;
    }
}
