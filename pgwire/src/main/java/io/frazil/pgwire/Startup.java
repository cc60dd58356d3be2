package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.Entrance;
import io.frazil.core.login.Logins;
import io.frazil.core.login.User;
import io.frazil.core.session.SessionFactory;
import io.frazil.pgwire.Connections.CancelKey;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers the packets that come before a session: requests for encryption, a cancellation, the startup message and the login. */
final class Startup {
    private static final int CANCEL_REQUEST = (1234 << 16) | 5678;
    static final int SSL_REQUEST = (1234 << 16) | 5679;
    private static final int GSS_ENCRYPTION_REQUEST = (1234 << 16) | 5680;
    private static final int MAJOR_VERSION = 3;

    private final SessionFactory sessions;
    private final Entrance entrance;
    private final Logins logins;
    private final MessageDecoder decoder;
    private final Connections connections;
    private final CancelKey key;
    private final Client.Link link;

    private Map<String, String> settings = Map.of();
    private @Nullable Login login;

    Startup(
            SessionFactory sessions,
            Entrance entrance,
            Logins logins,
            MessageDecoder decoder,
            Connections connections,
            CancelKey key,
            Client.Link link) {
        this.entrance = entrance;
        this.logins = logins;
        this.decoder = decoder;
        this.link = link;
        this.sessions = sessions;
        this.connections = connections;
        this.key = key;
    }

    static boolean asksForEncryption(int code) {
        return code == SSL_REQUEST || code == GSS_ENCRYPTION_REQUEST;
    }

    /** Answers one packet, and returns whether the connection stays open. */
    boolean answer(Message packet, Replies replies, Consumer<Client> onSession) {
        if (login != null) {
            if (packet.type() == MessageType.TERMINATE) {
                return false;
            }
            login.answer(packet, replies).ifPresent(user -> open(user, replies, onSession));
            return true;
        }
        int code = packet.readInt();
        if (code == CANCEL_REQUEST) {
            connections.cancel(new CancelKey(packet.readInt(), packet.readInt()));
            return false;
        }
        if (asksForEncryption(code)) {
            replies.encryptionDeclined();
            return true;
        }
        int major = code >>> 16;
        int minor = code & 0xffff;
        if (major != MAJOR_VERSION) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "unsupported frontend protocol " + major + "." + minor + ": server supports 3.0 to 3.0");
        }
        if (entrance.tls().isPresent() && !decoder.isEncrypted()) {
            throw new SqlException(SqlState.INVALID_AUTHORIZATION_SPECIFICATION, "this server requires TLS")
                    .withHint("Connect with sslmode=require or verify-full.");
        }
        StartupParameters parameters = StartupParameters.read(packet);
        if (minor > 0 || !parameters.extensions().isEmpty()) {
            replies.negotiateProtocolVersion(MAJOR_VERSION << 16, parameters.extensions());
        }
        connections.checkRoom();
        settings = parameters.settings();
        login = new Login(logins, settings.getOrDefault("user", ""));
        login.begin(replies).ifPresent(user -> open(user, replies, onSession));
        return true;
    }

    private void open(User user, Replies replies, Consumer<Client> onSession) {
        decoder.loggedIn();
        replies.authenticationOk();
        Client client = Client.open(sessions, user, settings, replies, link, key.processId());
        onSession.accept(client);
        replies.backendKeyData(key);
        client.ready();
    }
}
