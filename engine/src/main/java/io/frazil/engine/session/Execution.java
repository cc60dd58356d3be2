package io.frazil.engine.session;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.form.KeyForm;
import io.frazil.core.option.Options;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Seek;
import io.frazil.core.state.KeySelection;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.access.Access;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.authority.Ownership;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.epoch.Commit;
import io.frazil.engine.pipeline.Backfill;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.DeadLetters;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.pipeline.ScanRequest;
import io.frazil.engine.system.RowBuffer;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.executor.query.Query;
import io.frazil.executor.query.QueryResources;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.syntax.Option;
import io.frazil.store.TableWrites;
import io.frazil.store.TemporarySpace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** One run of one statement. It takes its moment when it first needs one, and reads everything at that moment. */
public final class Execution implements AutoCloseable {
    private final SessionState session;
    private final Services services;
    private @Nullable Moment moment;
    private @Nullable StatementSecrets secrets;
    private Map<Long, TableWrites.Visible> ownWrites = Map.of();

    public Execution(SessionState session) {
        this.session = session;
        services = session.services();
    }

    public SessionState session() {
        return session;
    }

    public Services services() {
        return services;
    }

    public BufferAllocator allocator() {
        return services.resources().allocator();
    }

    public Transaction transaction() {
        return session.transaction();
    }

    public Moment moment() {
        if (moment == null) {
            moment = transaction().acquireMoment(session);
            ownWrites = transaction().beginStatement(moment.catalog());
        }
        return moment;
    }

    /** The catalog with this transaction's changes. */
    public CatalogState catalog() {
        return transaction().catalogOver(moment().catalog());
    }

    public Names names() {
        return names(catalog());
    }

    public Names names(CatalogState assumed) {
        return new Names(session, assumed, moment().catalog());
    }

    public Binder binder() {
        return new Binder(services.functions(), names(), List.of());
    }

    public PlanContext planContext() {
        return new PlanContext(catalog(), session.planSettings());
    }

    /** Changes the catalog for this transaction now, and for everyone when it commits. */
    public void edit(UnaryOperator<CatalogState> edit) {
        long role = authority().rights().role();
        transaction().edit(moment().catalog(), catalog -> Ownership.assign(catalog, edit.apply(catalog), role));
    }

    public Authority authority() {
        return session.authority();
    }

    public void editAccess(UnaryOperator<Access> edit) {
        edit(catalog -> catalog.withAccess(edit.apply(catalog.access())));
    }

    /** The options of a connector, which may name secrets. */
    public Options options(List<Option> written) {
        return secrets().collect(written);
    }

    /** Throws if a relation cannot be read for now. */
    public void raiseError(Contents contents, long relation) {
        Optional<SqlException> error = contents.error();
        if (error.isPresent()) {
            throw authority().shown(error.get(), relation);
        }
    }

    /** What the client may see of a failure of the statement with this text. */
    public RuntimeException discreet(RuntimeException failure, String text) {
        return secrets().discreet(failure, text);
    }

    private StatementSecrets secrets() {
        if (secrets == null) {
            secrets = new StatementSecrets(this);
        }
        return secrets;
    }

    /** Starts a new relation running, hidden from other transactions, and moves this statement to a moment that has it. */
    public void create(CatalogEntry entry) {
        createHidden(entry, null);
        edit(catalog -> catalog.revealing(entry.id()));
    }

    /** As {@link #create}, but the relation stays hidden from this transaction too until it edits the catalog. */
    public void createHidden(CatalogEntry entry, @Nullable Backfill filled) {
        transaction().creating(entry.id());
        services.loop().commit(Commit.creating(entry, filled), session);
        releaseMoment();
    }

    public Query compile(Plan plan) {
        return new Query(plan, services.resources().operators());
    }

    /** Opens a query over the catalog's relations. Its cursor may outlive this execution. */
    public BatchCursor open(Query query, List<Datum> parameters) {
        return open(query, parameters, Map.of());
    }

    /** Opens a query that may also scan {@code given} rows, by their pseudo relation. */
    public BatchCursor open(Query query, List<Datum> parameters, Map<Long, RowBuffer> given) {
        return open(query, parameters, given, catalog());
    }

    /** Opens a query that was planned as if the catalog were {@code assumed}. */
    public BatchCursor openAssuming(CatalogState assumed, Query query) {
        return open(query, List.of(), Map.of(), assumed);
    }

    /** The visible columns of a relation's committed rows at a moment, which the cursor holds on to. */
    public BatchCursor scanCommitted(CatalogEntry relation, Moment at) {
        List<Integer> columns = relation.layout().visible();
        List<SqlType> types =
                columns.stream().map(relation.layout().types()::get).toList();
        QueryInputs inputs =
                new QueryInputs(at, at.catalog(), Map.of(), Map.of(), at.stamp().time());
        try {
            return inputs.closedWith(inputs.scan(new Scan(relation.id(), columns, types), KeySelection.ALL));
        } catch (RuntimeException e) {
            inputs.close();
            throw e;
        }
    }

    private BatchCursor open(Query query, List<Datum> parameters, Map<Long, RowBuffer> given, CatalogState seen) {
        QueryInputs inputs =
                new QueryInputs(moment(), seen, ownWrites, given, transaction().startTime());
        try {
            return inputs.closedWith(query.open(new QueryResources(
                    allocator(),
                    services.resources().budget(),
                    parameters,
                    inputs.time,
                    inputs.context,
                    inputs::scan,
                    inputs.spills::newState,
                    session::check,
                    services.resources().workers())));
        } catch (RuntimeException e) {
            inputs.close();
            throw e;
        }
    }

    /** Makes durable those of some dead letters that {@code known} does not have. */
    public void reportDeadLetters(Batch letters, Moment known) {
        Bytes changes = new Bytes();
        KeyForm form = KeyForm.ascending(SqlType.BYTEA);
        Bytes key = new Bytes();
        for (int row = 0; row < letters.size(); row++) {
            form.write(letters.column(DeadLetters.ORIGIN), row, key.clear());
            try (BatchCursor found = known.table(DeadLetters.ENTRY.id())
                    .scan(List.of(), KeySelection.ofKey(key.toArray()), allocator())) {
                if (found.next() == null) {
                    RowForm.write(letters, row, changes.appendSignedVarint(1));
                }
            }
        }
        if (!changes.isEmpty()) {
            services.loop().commit(Commit.of(DeadLetters.adding(changes)), session);
        }
    }

    /** Lets go of the moment, so that the next use takes a newer one. */
    public void releaseMoment() {
        if (moment != null) {
            moment.close();
            moment = null;
        }
    }

    @Override
    public void close() {
        releaseMoment();
    }

    /** What one open query reads and spills to. */
    private final class QueryInputs {
        final OldReaders.Hold hold;
        final Moment read;
        final CatalogState catalog;
        final Map<Long, TableWrites.Visible> writes;
        final Map<Long, RowBuffer> given;
        final long time;
        final QueryContext context;
        final HistoryScans histories = new HistoryScans(session);
        final TemporarySpace spills = services.resources().store().temporarySpace();

        QueryInputs(
                Moment read,
                CatalogState catalog,
                Map<Long, TableWrites.Visible> writes,
                Map<Long, RowBuffer> given,
                long time) {
            hold = services.oldReaders().hold(read, session);
            this.read = read;
            this.catalog = catalog;
            this.writes = writes;
            this.given = given;
            this.time = time;
            context = new QueryContext(session, catalog, read, time);
            writes.values().forEach(TableWrites.Visible::retain);
        }

        BatchCursor scan(Scan scan, KeySelection keys) {
            Seek seek = scan.seek();
            boolean byIndex = seek != null && seek.index() != scan.relation();
            if (!session.mayBlock()) {
                return read.find(scan.relation())
                        .filter(contents -> !byIndex && scan.relation() != DeadLetters.ENTRY.id())
                        .orElseThrow(WouldBlock::new)
                        .scanAtOnce(scan.columns(), keys, allocator());
            }
            RowBuffer rows = given.get(scan.relation());
            if (SystemCatalog.isComputed(scan.relation())) {
                return SystemCatalog.scan(scan, context.inventory(), allocator());
            }
            if (rows != null) {
                return rows.scan(scan.columns(), allocator());
            }
            CatalogEntry edited = catalog.equals(read.catalog())
                    ? null
                    : catalog.find(scan.relation()).orElse(null);
            Contents contents = edited == null ? read.contents(scan.relation()) : read.contents(edited);
            raiseError(contents, scan.relation());
            Function<List<Integer>, ScanRequest> reading = columns -> new ScanRequest(
                    columns,
                    keys,
                    writes.getOrDefault(scan.relation(), TableWrites.Visible.NONE),
                    allocator(),
                    letters -> reportDeadLetters(letters, read),
                    time,
                    services.resources().budget(),
                    session::check);
            if (scan.relation() == DeadLetters.ENTRY.id() && !authority().isSuperuser()) {
                return new VisibleLetters(scan.columns(), reading.andThen(contents::scan), authority(), allocator());
            }
            ScanRequest request = reading.apply(scan.columns());
            if (scan.history() != null) {
                return histories.open(scan.relation(), scan.history(), contents, request);
            }
            if (seek == null || !byIndex) {
                return contents.scan(request);
            }
            Contents index = read.contents(seek.index());
            index.raiseError();
            return ((Contents.Index) index).scan((Contents.Stored) contents, request);
        }

        BatchCursor closedWith(BatchCursor rows) {
            return session.savepoints().guard(new BatchCursor() {
                private boolean closed;

                @Override
                public @Nullable Batch next() {
                    return rows.next();
                }

                @Override
                public void close() {
                    if (!closed) {
                        closed = true;
                        rows.close();
                        QueryInputs.this.close();
                    }
                }
            });
        }

        void close() {
            spills.close();
            writes.values().forEach(TableWrites.Visible::release);
            hold.close();
        }
    }
}
