package io.frazil.core.login;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.net.InetAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Limits how fast passwords can be guessed. Failures count for one name from one address, on all ports together, so
 * guessing locks out neither that user elsewhere nor another user there. A refused attempt does not count. Thread-safe.
 */
public final class FailedLogins {
    private static final int MOST_AT_ONCE = 20;
    private static final long FORGIVEN_MILLIS = Duration.ofSeconds(5).toMillis();
    private static final int MOST_REMEMBERED = 10_000;

    /** Names are cut to 63 bytes, which is more than this, so those that mean the same user agree in it. */
    private static final int NAME_CHARACTERS = 20;

    /** One IPv6 host may have all the addresses that agree in so many bytes. */
    private static final int ADDRESS_BYTES = 8;

    private final InstantSource clock;

    /** In the order of their last failures. */
    private final Map<Guesser, Debt> debts = new LinkedHashMap<>();

    private record Guesser(String address, String name) {}

    /** The time that failures still need to be forgiven, as of an instant. */
    private record Debt(long millis, long asOf) {
        /** A clock that has been set back must not lengthen it. */
        long at(long now) {
            return Math.max(0, millis - Math.abs(now - asOf));
        }
    }

    public FailedLogins(InstantSource clock) {
        this.clock = clock;
    }

    /** The same logins, for a client at this address. */
    Logins counting(Logins logins, InetAddress client) {
        byte[] address = client.getAddress();
        return new Counting(logins, HexFormat.of().formatHex(address, 0, Math.min(ADDRESS_BYTES, address.length)));
    }

    private synchronized long debtOf(Guesser guesser) {
        Debt debt = debts.get(guesser);
        return debt == null ? 0 : debt.at(clock.millis());
    }

    private synchronized void add(Guesser guesser) {
        Debt debt = new Debt(debtOf(guesser) + FORGIVEN_MILLIS, clock.millis());
        if (debts.remove(guesser) == null && debts.size() == MOST_REMEMBERED) {
            debts.remove(debts.keySet().iterator().next());
        }
        debts.put(guesser, debt);
    }

    private final class Counting implements Logins {
        private final Logins logins;
        private final String address;

        Counting(Logins logins, String address) {
            this.logins = logins;
            this.address = address;
        }

        @Override
        public void requireProof(String name, BooleanSupplier check) {
            Guesser guesser = new Guesser(address, name.substring(0, Math.min(NAME_CHARACTERS, name.length())));
            if (debtOf(guesser) > (MOST_AT_ONCE - 1) * FORGIVEN_MILLIS) {
                throw new SqlException(
                        SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                        "too many failed logins as user \"" + name + "\" from this address; wait a few seconds");
            }
            if (!check.getAsBoolean()) {
                add(guesser);
                throw Logins.wrongPassword(name);
            }
        }

        @Override
        public boolean isOpen() {
            return logins.isOpen();
        }

        @Override
        public Optional<User> trusted(String name) {
            return logins.trusted(name);
        }

        @Override
        public Verifier verifier(String name) {
            return logins.verifier(name);
        }

        @Override
        public User admit(String name, Verifier proven) {
            return logins.admit(name, proven);
        }
    }
}
