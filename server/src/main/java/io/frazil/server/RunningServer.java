package io.frazil.server;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.User;
import io.frazil.server.http.BackupRoute;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * A server's HTTP port, as another command reaches it. A server leaves this in its data folder.
 *
 * @param certificate the server's own, if it requires TLS. No other is trusted
 */
record RunningServer(
        InetAddress address, int port, @Nullable Path certificate) {
    private static final String FILE = "scratch/address";
    private static final int CONNECT_MILLIS = 10_000;
    private static final int SILENCE_MILLIS = 600_000;
    private static final int MOST_REFUSAL_BYTES = 500;

    void recordIn(Path dataFolder) throws IOException {
        Files.write(
                dataFolder.resolve(FILE),
                List.of(
                        address.getHostAddress(),
                        Integer.toString(port),
                        certificate == null ? "" : certificate.toAbsolutePath().toString()));
    }

    /** The server that has a data folder open. */
    static RunningServer of(Path dataFolder) throws IOException {
        Path file = dataFolder.resolve(FILE);
        List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
        if (lines.size() < 3) {
            throw new SqlException(
                            SqlState.OBJECT_IN_USE,
                            "data folder \"" + dataFolder
                                    + "\" is in use by a server that is not ready, or by another command")
                    .withHint("Try again in a moment.");
        }
        return new RunningServer(
                InetAddress.getByName(lines.get(0)),
                Integer.parseInt(lines.get(1)),
                lines.get(2).isEmpty() ? null : Path.of(lines.get(2)));
    }

    /** Copies the zip stream of its data folder, which must be {@code dataFolder} if that is given. */
    void writeImage(@Nullable Path dataFolder, @Nullable String password, OutputStream out) throws IOException {
        String query = dataFolder == null
                ? ""
                : "?" + BackupRoute.FOLDER + "="
                        + URLEncoder.encode(dataFolder.toRealPath().toString(), UTF_8);
        HttpURLConnection connection = open(BackupRoute.PATH + query);
        if (password != null) {
            String credentials =
                    Base64.getEncoder().encodeToString((User.ADMINISTRATOR.name() + ":" + password).getBytes(UTF_8));
            connection.setRequestProperty("Authorization", "Basic " + credentials);
        }
        try {
            checkAnswer(connection);
            try (InputStream in = connection.getInputStream()) {
                in.transferTo(out);
            } catch (IOException e) {
                throw new SqlException(SqlState.IO_ERROR, "the backup was cut short: " + e.getMessage(), e)
                        .withHint("If the fault is the server's, its log has the reason.");
            }
        } finally {
            connection.disconnect();
        }
    }

    private void checkAnswer(HttpURLConnection connection) throws IOException {
        int status;
        try {
            status = connection.getResponseCode();
        } catch (IOException e) {
            throw new SqlException(
                            SqlState.UNABLE_TO_CONNECT, "no server answers at " + origin() + ": " + e.getMessage(), e)
                    .withHint("Give --data-dir, or the --listen, --http-port and --tls-cert of a running server.");
        }
        if (status == HTTP_UNAUTHORIZED) {
            throw new SqlException(SqlState.INVALID_PASSWORD, "the server at " + origin() + " refused the login")
                    .withHint("Set FRAZIL_PASSWORD to the administrator's password.");
        }
        if (status != HTTP_OK || !BackupRoute.CONTENT_TYPE.equals(connection.getContentType())) {
            InputStream refusal = connection.getErrorStream();
            String reason = refusal == null ? "" : new String(refusal.readNBytes(MOST_REFUSAL_BYTES), UTF_8);
            throw new SqlException(
                    SqlState.IO_ERROR,
                    "the server at " + origin() + " gave no backup (status " + status + "): " + reason.strip());
        }
    }

    private String origin() {
        InetAddress host = address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address;
        return (certificate == null ? "http://" : "https://") + InetAddresses.toUriString(host) + ":" + port;
    }

    private HttpURLConnection open(String path) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(origin() + path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setReadTimeout(SILENCE_MILLIS);
        if (certificate != null && connection instanceof HttpsURLConnection secure) {
            trustOnly(certificate, secure);
        }
        return connection;
    }

    /** The certificate names the server as its clients know it, which need not be its address. So it is compared whole. */
    private static void trustOnly(Path file, HttpsURLConnection connection) throws IOException {
        try (InputStream pem = Files.newInputStream(file)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            Certificate own = CertificateFactory.getInstance("X.509").generateCertificate(pem);
            trusted.setCertificateEntry("server", own);
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            connection.setSSLSocketFactory(context.getSocketFactory());
            connection.setHostnameVerifier((name, session) -> presents(session, own));
        } catch (GeneralSecurityException e) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "cannot use " + file + ": " + e.getMessage(), e);
        }
    }

    private static boolean presents(SSLSession session, Certificate expected) {
        try {
            return session.getPeerCertificates()[0].equals(expected);
        } catch (SSLPeerUnverifiedException e) {
            return false;
        }
    }
}
