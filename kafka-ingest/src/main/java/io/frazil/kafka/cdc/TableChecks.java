package io.frazil.kafka.cdc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Compares the captured tables with what they are at the origin now. A table that may have missed changes is noted in a
 * file, because undoing the cause would not bring them back. Thread-safe.
 */
final class TableChecks {
    private static final int VERSION = 1;

    private final Followers followers;
    private final Storage storage;
    private final Path folder;

    TableChecks(Followers followers, Storage storage, Path folder) {
        this.followers = followers;
        this.storage = storage;
        this.folder = folder;
    }

    /** Throws if any table cannot be followed further. Otherwise says how one differs from its origin, if one does. */
    synchronized Optional<String> run(Publication publication) {
        Optional<String> drift = Optional.empty();
        for (Followers.Follower follower : followers.live()) {
            CapturedTable table = follower.table();
            Path file = folder.resolve("broken-" + follower.id());
            Optional<byte[]> earlier = storage.readFile(file, VERSION);
            if (earlier.isPresent()) {
                throw broken(new String(earlier.get(), UTF_8));
            }
            Optional<OriginTable> now = OriginTable.of(table.oid(), publication.origin());
            Optional<String> breach = breach(table, now, publication);
            // A table that is dropped between the two questions would seem to have left the publication.
            if (breach.isPresent() && now.equals(OriginTable.of(table.oid(), publication.origin()))) {
                storage.writeFile(file, VERSION, breach.get().getBytes(UTF_8));
                throw broken(breach.get());
            }
            drift = drift.or(() -> now.isEmpty()
                    ? Optional.of(table.describe() + " has been dropped")
                    : now.get().driftFrom(table));
        }
        return drift;
    }

    private static Optional<String> breach(CapturedTable table, Optional<OriginTable> now, Publication publication) {
        if (now.isEmpty()) {
            return publication.has(table)
                    ? Optional.of(table.describe() + " has been dropped and made anew")
                    : Optional.empty();
        }
        return now.get()
                .breachOf(table)
                .or(() -> publication.has(table)
                        ? Optional.empty()
                        : Optional.of(table.describe() + " has left publication \"" + publication.name() + "\""));
    }

    private static SqlException broken(String reason) {
        return Origin.unfit(reason).withHint("The source goes on once the table that captures it is dropped.");
    }
}
