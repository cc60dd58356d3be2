package io.frazil.engine.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.User;
import io.frazil.core.login.Verifier;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Bearer tokens. One is a role, a time and a name, signed with that user's verifier. So nothing is stored for it, it
 * outlasts a restart, and it ends when the password changes or the user is dropped. Thread-safe.
 */
public final class Tokens {
    public static final Duration LIFETIME = Duration.ofHours(1);

    private static final Pattern TOKEN =
            Pattern.compile("((\\d{1,18})~(\\d{1,18})~((?:[\\w-]{4})*+(?:[\\w-]{2,3})?))~([\\w-]{43})");
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final Accounts accounts;

    public Tokens(Accounts accounts) {
        this.accounts = accounts;
    }

    public String issue(User user) {
        long expiry = accounts.now() + TimeUnit.MICROSECONDS.convert(LIFETIME);
        String claim = user.role() + "~" + expiry + "~"
                + BASE64.encodeToString(user.name().getBytes(UTF_8));
        return claim + "~" + signature(claim, accounts.verifier(user.name()));
    }

    /** Logs in with a token, or throws. */
    public User redeem(String token) {
        Matcher parts = TOKEN.matcher(token);
        if (!parts.matches() || Long.parseLong(parts.group(3)) <= accounts.now()) {
            throw invalid();
        }
        String name = new String(Base64.getUrlDecoder().decode(parts.group(4)), UTF_8);
        User user = accounts.trusted(name).orElseGet(() -> {
            Verifier verifier = accounts.verifier(name);
            if (!MessageDigest.isEqual(
                    signature(parts.group(1), verifier).getBytes(UTF_8),
                    parts.group(5).getBytes(UTF_8))) {
                throw invalid();
            }
            return accounts.admit(name, verifier);
        });
        if (user.role() != Long.parseLong(parts.group(2))) {
            throw invalid();
        }
        return user;
    }

    private String signature(String claim, Verifier verifier) {
        return BASE64.encodeToString(verifier.sign(accounts.access().seed(), claim));
    }

    private static SqlException invalid() {
        return new SqlException(SqlState.INVALID_PASSWORD, "the token is not valid, or has expired");
    }
}
