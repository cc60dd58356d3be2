package io.frazil.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.login.Logins;
import io.frazil.core.login.ScramExchange;
import io.frazil.core.login.User;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The messages in which one client proves its password. */
final class Login {
    private static final int SASL = 10;
    private static final int SASL_CONTINUE = 11;
    private static final int SASL_FINAL = 12;

    private final Logins logins;
    private final String name;
    private @Nullable ScramExchange exchange;

    Login(Logins logins, String name) {
        this.logins = logins;
        this.name = name;
    }

    /** Gives the user at once if it needs no password, and otherwise asks for one. */
    Optional<User> begin(Replies replies) {
        Optional<User> trusted = logins.trusted(name);
        if (trusted.isEmpty()) {
            replies.authentication(SASL, ScramExchange.MECHANISM + "\0\0");
        }
        return trusted;
    }

    /** Answers a message, and gives the user if that was the last. Throws if the login has failed. */
    Optional<User> answer(Message message, Replies replies) {
        if (message.type() != MessageType.SASL_RESPONSE) {
            throw Message.violation("expected a SASL response");
        }
        if (exchange != null) {
            ScramExchange.Success success = exchange.finish(new String(message.body(), UTF_8));
            replies.authentication(SASL_FINAL, success.message());
            return Optional.of(success.user());
        }
        if (!message.readString().equals(ScramExchange.MECHANISM)) {
            throw Message.violation("client selected an invalid SASL authentication mechanism");
        }
        int length = message.readInt();
        String first = new String(message.body(), message.skip(length), length, UTF_8);
        message.end();
        exchange = new ScramExchange(logins, name, first);
        replies.authentication(SASL_CONTINUE, exchange.challenge());
        return Optional.empty();
    }
}
