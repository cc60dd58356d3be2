package io.frazil.core.login;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Decides who may log in. Nothing that it does before a password is proven tells whether a user exists. Thread-safe. */
public interface Logins {
    /** Whether the server has no password, so that a client which gives no name is the administrator. */
    boolean isOpen();

    /** The user, if this name needs no password. Throws if it may not log in. */
    Optional<User> trusted(String name);

    /** What a password for this name is checked against: a steady decoy if the name has none. */
    Verifier verifier(String name);

    /** Lets in a client that has proven it knows the password of {@code proven}, or throws. */
    User admit(String name, Verifier proven);

    /** Runs the check of a password for this name, and throws unless it succeeds. */
    default void requireProof(String name, BooleanSupplier check) {
        if (!check.getAsBoolean()) {
            throw wrongPassword(name);
        }
    }

    /** Logs in a client that has sent its password as it is, or throws. It takes milliseconds. */
    default User logIn(String name, String password) {
        return trusted(name).orElseGet(() -> {
            Verifier verifier = verifier(name);
            requireProof(name, () -> verifier.matches(password));
            return admit(name, verifier);
        });
    }

    static SqlException wrongPassword(String name) {
        return new SqlException(SqlState.INVALID_PASSWORD, "password authentication failed for user \"" + name + "\"");
    }
}
