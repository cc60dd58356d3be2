package io.frazil.server.console;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.login.User;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class SessionQuotaTest {
    private final SessionQuota quota = new SessionQuota(8);

    @Test
    void aUserGetsHalfOfWhatTheOthersLeave() {
        User ann = new User(1, "ann");
        List<Runnable> anns = takeAll(ann, 4, "for role \"ann\"");
        takeAll(new User(2, "ben"), 2, "for role \"ben\"");
        takeAll(new User(3, "cat"), 1, "for role \"cat\"");
        takeAll(new User(4, "dan"), 1, "too many console sessions already");

        anns.forEach(Runnable::run);
        takeAll(ann, 2, "for role \"ann\"");
    }

    private List<Runnable> takeAll(User user, int share, String refusal) {
        List<Runnable> taken =
                Stream.generate(() -> quota.take(user)).limit(share).toList();
        assertThatThrownBy(() -> quota.take(user)).hasMessageEndingWith(refusal);
        return taken;
    }
}
