package io.frazil.core.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.error.SqlException;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

final class ScramExchangeTest {
    private static final String FIRST = "n,,n=ann,r=abc";

    private final Logins logins = Entrance.unguarded().logins();

    @Property(tries = 300, seed = "1")
    void aDamagedMessageIsRefusedCleanly(
            @ForAll boolean inFirst,
            @ForAll @IntRange(max = 90) int at,
            @ForAll @IntRange(max = 5) int removed,
            @ForAll @StringLength(max = 3) String inserted) {
        assertThatThrownBy(() -> {
                    ScramExchange exchange =
                            new ScramExchange(logins, "ann", inFirst ? damaged(FIRST, at, removed, inserted) : FIRST);
                    String nonce = exchange.challenge().split(",", 2)[0];
                    exchange.finish(damaged("c=biws," + nonce + ",p=" + "A".repeat(43) + "=", at, removed, inserted));
                })
                .isInstanceOf(SqlException.class);
    }

    @Example
    void aVerifierMatchesOnlyItsPasswordOnceStored() {
        for (String password : new String[] {"plain", "\u00ad", "bell\u0007", "\ud800"}) {
            Verifier stored = Verifier.parse(Verifier.of(password).text()).orElseThrow();
            assertThat(stored.matches(password)).isTrue();
            assertThat(stored.matches("")).isFalse();
        }
    }

    @Example
    void aDecoyLooksTheSameEachTime() {
        assertThat(Verifier.decoy("seed", "ann").parameters())
                .isEqualTo(Verifier.decoy("seed", "ann").parameters())
                .isNotEqualTo(Verifier.decoy("seed", "ben").parameters())
                .hasSameSizeAs(Verifier.of("real").parameters());
    }

    private static String damaged(String message, int at, int removed, String inserted) {
        int start = Math.min(at, message.length());
        return message.substring(0, start) + inserted + message.substring(Math.min(start + removed, message.length()));
    }
}
