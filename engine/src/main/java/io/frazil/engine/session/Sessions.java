package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.User;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.engine.access.Access;
import io.frazil.engine.access.Role;
import io.frazil.engine.system.inventory.SessionFacts.Activity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The sessions that have a client, by process id, and what each is doing. Thread-safe. */
public final class Sessions {
    private final Map<Integer, Member> members = new ConcurrentSkipListMap<>();

    /** Lists a session, unless it is one of the server's own, until the result is closed. */
    public synchronized Member add(SessionState session) {
        checkRoom(session.login(), session.authority().catalog().access());
        Member member = new Member(session);
        if (member.activity.processId() != 0) {
            members.put(member.activity.processId(), member);
        }
        return member;
    }

    private void checkRoom(User user, Access access) {
        int limit = access.findRole(user.role()).map(Role::connectionLimit).orElse(0);
        if (limit >= 0
                && !access.rightsOf(user.role()).isSuperuser()
                && members.values().stream()
                                .filter(member -> member.activity.role() == user.role())
                                .count()
                        >= limit) {
            throw new SqlException(
                    SqlState.TOO_MANY_CONNECTIONS, "too many connections for role \"" + user.name() + "\"");
        }
    }

    public Optional<SessionState> find(long processId) {
        return Optional.ofNullable(members.get((int) processId)).map(member -> member.session);
    }

    List<Activity> activities() {
        return members.values().stream().map(member -> member.activity).toList();
    }

    /** A session's entry, which the thread that is calling the session keeps up to date. */
    public final class Member implements AutoCloseable {
        private final SessionState session;
        private final long start;
        private volatile Activity activity;

        private Member(SessionState session) {
            this.session = session;
            start = session.services().loop().now();
            activity = activity(null, null, start, "idle", "");
        }

        /** A statement begins. */
        public void running(String query) {
            long now = session.services().loop().now();
            Long transactionStart = activity.transactionStart();
            activity = activity(transactionStart != null ? transactionStart : now, now, now, "active", query);
        }

        /** The client has its answers. */
        public void waiting() {
            TransactionStatus status = session.status();
            String state = switch (status) {
                case IDLE -> "idle";
                case IN_TRANSACTION -> "idle in transaction";
                case FAILED -> "idle in transaction (aborted)";
            };
            Activity last = activity;
            activity = activity(
                    status == TransactionStatus.IDLE ? null : last.transactionStart(),
                    last.queryStart(),
                    session.services().loop().now(),
                    state,
                    last.query());
        }

        private Activity activity(
                @Nullable Long transactionStart, @Nullable Long queryStart, long change, String state, String query) {
            return new Activity(
                    session.listener().processId(),
                    session.login().role(),
                    session.login().name(),
                    session.database(),
                    session.settings().get(Setting.APPLICATION_NAME),
                    start,
                    transactionStart,
                    queryStart,
                    change,
                    state,
                    query);
        }

        @Override
        public void close() {
            members.remove(activity.processId(), this);
        }
    }
}
