package io.frazil.server;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.Entrance;
import io.frazil.core.option.Secret;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;

/**
 * How a server is guarded.
 *
 * @param password the administrator's from now on. Without it, the one in the data folder stays, if there is one
 * @param tls if present, all ports demand it
 * @param loginTime how long a client has to log in
 */
public record Security(Optional<Secret> password, Optional<SSLContext> tls, Duration loginTime) {
    public static final Security DEFAULT = new Security(Optional.empty(), Optional.empty(), Entrance.TIME_LIMIT);

    public Security withPassword(String newPassword) {
        if (newPassword.isEmpty()) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "the administrator's password cannot be empty")
                    .withHint("Set FRAZIL_PASSWORD to a password, or unset it.");
        }
        return new Security(Optional.of(Secret.inline(newPassword)), tls, loginTime);
    }

    /** Reads PEM files: a certificate with its chain, and its PKCS #8 key. */
    public Security withTls(Path certificate, Path key) {
        try {
            JdkSslContext context = (JdkSslContext) SslContextBuilder.forServer(certificate.toFile(), key.toFile())
                    .sslProvider(SslProvider.JDK)
                    .build();
            return new Security(password, Optional.of(context.context()), loginTime);
        } catch (SSLException | IllegalArgumentException e) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "cannot use TLS: " + e.getMessage(), e)
                    .withHint("Both files must be PEM, and the key PKCS #8 without a passphrase, as "
                            + "\"openssl pkcs8 -topk8 -nocrypt\" writes it.");
        }
    }

    public Security withLoginTime(Duration limit) {
        return new Security(password, tls, limit);
    }
}
