package io.frazil.core.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server's side of one SCRAM-SHA-256 login (RFC 5802), without channel binding. */
public final class ScramExchange {
    public static final String MECHANISM = "SCRAM-SHA-256";

    private static final Pattern FIRST =
            Pattern.compile("([ny],(?:a=([^,]*+))?,)(n=([^,]*+),r=([!-~&&[^,]]++)(?:,.*)?)");
    private static final Pattern FINAL = Pattern.compile("(c=([^,]*+),r=([^,]*+).*),p=([A-Za-z0-9+/]{43}=)");

    private final Logins logins;
    private final String name;
    private final Verifier verifier;
    private final String binding;
    private final String clientFirst;
    private final String nonce;

    /**
     * The end of a login.
     *
     * @param message the server's last, which proves to the client that the server has its verifier
     */
    public record Success(User user, String message) {}

    /** Starts from the client's first message. {@code name} is who logs in, whatever that message says. */
    public ScramExchange(Logins logins, String name, String message) {
        Matcher first = match(FIRST, message);
        if (first.group(2) != null && !first.group(2).equals(first.group(4))) {
            throw SqlException.unsupported("logging in on behalf of another user");
        }
        this.logins = logins;
        this.name = name;
        verifier = logins.verifier(name);
        binding = Base64.getEncoder().encodeToString(first.group(1).getBytes(UTF_8));
        clientFirst = first.group(3);
        nonce = first.group(5) + Verifier.nonce();
    }

    /** The user that a client's first message names. */
    public static String nameIn(String message) {
        return match(FIRST, message).group(4).replace("=2C", ",").replace("=3D", "=");
    }

    /** The server's first message. */
    public String challenge() {
        return "r=" + nonce + "," + verifier.parameters();
    }

    /** Checks the client's last message, and throws unless it proves the password. */
    public Success finish(String message) {
        Matcher last = match(FINAL, message);
        // librdkafka before 2.6.1 repeats its own part of the nonce.
        if (!last.group(2).equals(binding) || !last.group(3).endsWith(nonce)) {
            throw malformed();
        }
        String conversation = clientFirst + "," + challenge() + "," + last.group(1);
        logins.requireProof(name, () -> verifier.isProvenBy(Base64.getDecoder().decode(last.group(4)), conversation));
        return new Success(logins.admit(name, verifier), "v=" + verifier.serverSignature(conversation));
    }

    private static Matcher match(Pattern pattern, String message) {
        Matcher matcher = pattern.matcher(message);
        if (!matcher.matches()) {
            throw malformed();
        }
        return matcher;
    }

    private static SqlException malformed() {
        return new SqlException(SqlState.PROTOCOL_VIOLATION, "malformed SCRAM message");
    }
}
