package io.frazil.engine.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.epoch.Cancellation;
import io.frazil.engine.epoch.Commit;
import io.frazil.engine.epoch.PendingCommit;
import io.frazil.engine.pipeline.Changes;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.pipeline.Resources;
import io.frazil.sql.catalog.Relation;
import io.frazil.store.TableWrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The writes and catalog changes of one transaction, which nobody else sees until it commits. */
public final class Transaction implements AutoCloseable {
    private static final int CHUNK_BYTES = 1 << 20;

    private final Services services;
    private final TransactionMemory.Share memory;
    private final long startTime;
    private final Map<Long, TableWrites> writes = new LinkedHashMap<>();
    /** Each written table as it was when its rows were written, or as this transaction has altered it since. */
    private final Map<Long, CatalogEntry> writtenAs = new HashMap<>();

    private final List<Commit.Precondition> preconditions = new ArrayList<>();

    /** The written tables whose rows another transaction might have changed too. */
    private final Set<Long> contested = new HashSet<>();

    private final List<UnaryOperator<CatalogState>> edits = new ArrayList<>();
    /** The hidden relations that a rollback removes. */
    private final Set<Long> created = new HashSet<>();

    /** The tables that were made ON COMMIT DROP. */
    private final Set<Long> transitory = new HashSet<>();

    private boolean explicit;
    private boolean repeatable;
    private boolean readOnly;
    private boolean hasRead;
    private OldReaders.@Nullable Hold pinned;
    private @Nullable EditedCatalog edited;
    private @Nullable PendingCommit submitted;

    /** All that a rollback to a savepoint restores. */
    record Mark(
            Map<Long, TableWrites.Mark> writes,
            Map<Long, CatalogEntry> writtenAs,
            Set<Long> contested,
            int edits,
            int preconditions,
            Set<Long> created,
            boolean readOnly) {}

    private record EditedCatalog(CatalogState base, CatalogState result) {}

    Transaction(Services services) {
        this.services = services;
        memory = services.transactionMemory().newShare();
        startTime = services.loop().now();
    }

    /** What {@code now()} is, in microseconds since 1970. */
    long startTime() {
        return startTime;
    }

    void makeExplicit() {
        explicit = true;
    }

    void setIsolation(String level) {
        boolean wanted = level.equals("repeatable read");
        if (hasRead && wanted != repeatable) {
            throw new SqlException(
                    SqlState.ACTIVE_SQL_TRANSACTION, "SET TRANSACTION ISOLATION LEVEL must be called before any query");
        }
        repeatable = wanted;
    }

    void setReadOnly(boolean wanted) {
        if (hasRead && readOnly && !wanted) {
            throw new SqlException(
                    SqlState.ACTIVE_SQL_TRANSACTION, "transaction read-write mode must be set before any query");
        }
        readOnly = wanted;
    }

    /** Whether ending it may take long. */
    boolean hasUnsubmittedChanges() {
        return submitted == null && (!writes.isEmpty() || !edits.isEmpty() || !created.isEmpty());
    }

    /** Whether rolling back and running the next statement again would lose nothing. */
    public boolean canStartAgain() {
        return !explicit && writes.isEmpty() && edits.isEmpty();
    }

    /** Refuses {@code command} in a read-only transaction. */
    public void checkWritable(String command) {
        if (readOnly) {
            throw new SqlException(
                    SqlState.READ_ONLY_SQL_TRANSACTION, "cannot execute " + command + " in a read-only transaction");
        }
    }

    /** Refuses to add rows or relations when that would take the space that checkpoints and DROP need. */
    public void checkDiskSpace() {
        checkRoomFor(0);
    }

    /** Written rows take room in the journal and then in the store. */
    private void checkRoomFor(long bytes) {
        Resources resources = services.resources();
        if (!resources.storage().hasRoom(resources.scratch(), 2 * bytes)) {
            throw new SqlException(SqlState.DISK_FULL, "the disk of the data folder is nearly full")
                    .withHint("Free some space, or drop what is no longer needed.");
        }
    }

    /** The moment for the next statement, which the caller closes. */
    Moment acquireMoment(SessionState session) {
        hasRead = true;
        if (!repeatable) {
            return services.loop().moments().acquire();
        }
        if (pinned == null) {
            try (Moment newest = services.loop().moments().acquire()) {
                pinned = services.oldReaders().hold(newest, session);
            }
        }
        return pinned.moment.retain();
    }

    /** The catalog as this transaction sees it. */
    CatalogState catalogOver(CatalogState base) {
        if (edits.isEmpty()) {
            return base;
        }
        if (edited == null || !edited.base.equals(base)) {
            edited = new EditedCatalog(base, applyEdits(base));
        }
        return edited.result;
    }

    /** Adds a change to the catalog, which is made again on whatever the catalog is at commit. */
    void edit(CatalogState base, UnaryOperator<CatalogState> edit) {
        edited = new EditedCatalog(base, edit.apply(catalogOver(base)));
        edits.add(edit);
    }

    /** Makes the commit depend on the state of the pipeline. */
    public void require(Commit.Precondition precondition) {
        preconditions.add(precondition);
    }

    /** Says that this transaction has changed the columns of a relation, which it may have written. */
    public void followColumns(CatalogEntry altered) {
        TableWrites written = writes.get(altered.id());
        if (written != null) {
            written.alter(Contents.Table.layoutOf(altered));
            writtenAs.put(altered.id(), altered);
        }
    }

    private CatalogState checkWritesFit(CatalogState catalog) {
        for (CatalogEntry table : writtenAs.values()) {
            if (catalog.find(table.id())
                    .filter(now -> !now.equals(table)
                            && (!now.hasColumnsOf(table) || now.layout().isStricterThan(table.layout())))
                    .isPresent()) {
                throw CatalogState.alteredConcurrently(table);
            }
        }
        return catalog;
    }

    /** Says that a hidden relation is about to be made for this transaction. */
    void creating(long id) {
        if (repeatable && explicit) {
            throw SqlException.unsupported("creating a relation in a REPEATABLE READ transaction");
        }
        if (pinned != null) {
            pinned.close();
            pinned = null;
        }
        created.add(id);
    }

    /** Starts a statement, and returns the earlier writes that it reads, by table. */
    Map<Long, TableWrites.Visible> beginStatement(CatalogState base) {
        if (writes.isEmpty()) {
            return Map.of();
        }
        checkWritesFit(catalogOver(base));
        Map<Long, TableWrites.Visible> visible = new HashMap<>();
        writes.forEach((table, written) -> visible.put(table, written.beginStatement()));
        return visible;
    }

    /** The writes to a table. If they {@code mayConflict}, the commit checks them against other transactions'. */
    public TableWrites writesTo(Relation table, Moment moment, boolean mayConflict) {
        if (mayConflict) {
            contested.add(table.id());
        }
        TableWrites written = writes.computeIfAbsent(table.id(), id -> {
            CatalogEntry entry = catalogOver(moment.catalog()).get(id);
            writtenAs.put(id, entry);
            return new TableWrites(Contents.Table.layoutOf(entry), moment.table(id));
        });
        UniqueIndexes.follow(
                requireNonNull(writtenAs.get(table.id())),
                written,
                catalogOver(moment.catalog()),
                moment,
                services.resources().allocator(),
                this::account);
        return written;
    }

    /** Counts the writes so far in the memory budget, and moves them to disk if they take too much of it. */
    public void account() {
        memory.hold(writes.values(), this::checkDiskSpace);
    }

    Mark mark() {
        return new Mark(
                Map.copyOf(Maps.transformValues(writes, TableWrites::mark)),
                Map.copyOf(writtenAs),
                Set.copyOf(contested),
                edits.size(),
                preconditions.size(),
                Set.copyOf(created),
                readOnly);
    }

    void rollBackTo(Mark mark) {
        for (long table : List.copyOf(writes.keySet())) {
            TableWrites.Mark earlier = mark.writes.get(table);
            if (earlier == null) {
                requireNonNull(writes.remove(table)).close();
            } else {
                requireNonNull(writes.get(table)).rollBackTo(earlier);
            }
        }
        writtenAs.clear();
        writtenAs.putAll(mark.writtenAs);
        contested.retainAll(mark.contested);
        if (edits.size() > mark.edits) {
            edits.subList(mark.edits, edits.size()).clear();
            edited = null;
        }
        preconditions.subList(mark.preconditions, preconditions.size()).clear();
        readOnly = mark.readOnly;
        removeCreated(Set.copyOf(Sets.difference(created, mark.created)));
    }

    private void removeCreated(Set<Long> ids) {
        if (!ids.isEmpty()) {
            services.loop().commit(Commit.of(catalog -> catalog.without(ids)), Cancellation.NEVER);
            created.removeAll(ids);
        }
    }

    public void dropAtCommit(long table) {
        transitory.add(table);
    }

    void commit(Cancellation cancellation) {
        PendingCommit pending = submit();
        if (pending != null) {
            pending.await(cancellation);
            created.clear();
        }
    }

    /** Begins to commit, unless it has begun. Gives null if there is nothing to commit. */
    public @Nullable PendingCommit submit() {
        if (submitted != null) {
            return submitted;
        }
        if (!transitory.isEmpty()) {
            edits.add(catalog -> catalog.without(transitory));
        }

        List<Changes> changes = new ArrayList<>();
        Map<Long, TableWrites> checked = new HashMap<>();
        writes.forEach((table, written) -> {
            addChanges(table, written, changes);
            if (contested.contains(table) || !written.uniques().isEmpty()) {
                checked.put(table, written);
            }
        });
        if (!changes.isEmpty() || !edits.isEmpty()) {
            submitted = services.loop()
                    .submit(new Commit(
                            changes,
                            checked,
                            base -> checkUniqueFollowed(checkWritesFit(applyEdits(base))),
                            preconditions,
                            !edits.isEmpty(),
                            null));
        }
        return submitted;
    }

    /** Small writes are netted here, to spare the loop. Large ones are read from where they are, so that none is copied. */
    private void addChanges(long table, TableWrites written, List<Changes> changes) {
        if (written.writtenBytes() < CHUNK_BYTES) {
            written.forEachChunk(
                    CHUNK_BYTES, rows -> changes.add(new Changes(table, new Bytes(rows.length()).append(rows))));
        } else {
            checkRoomFor(written.writtenBytes());
            changes.add(new Changes(
                    table, written.writtenBytes(), consumer -> written.forEachChunk(CHUNK_BYTES, consumer)));
        }
    }

    /** Writes that were made before another transaction added a unique index have not been checked against it. */
    private CatalogState checkUniqueFollowed(CatalogState catalog) {
        writes.forEach((table, written) -> {
            for (CatalogEntry index : catalog.uniqueIndexesOf(table)) {
                if (!written.uniques().containsKey(index.id())) {
                    throw CatalogState.alteredConcurrently(catalog.get(table));
                }
            }
        });
        return catalog;
    }

    private CatalogState applyEdits(CatalogState base) {
        CatalogState result = base;
        for (UnaryOperator<CatalogState> edit : edits) {
            result = edit.apply(result);
        }
        return result;
    }

    /** Frees what the transaction holds, and removes the relations that it made unless it has committed. */
    @Override
    public void close() {
        if (submitted != null) {
            submitted.withdraw();
        }
        memory.close();
        if (pinned != null) {
            pinned.close();
        }
        writes.values().forEach(TableWrites::close);
        removeCreated(Set.copyOf(created));
    }
}
