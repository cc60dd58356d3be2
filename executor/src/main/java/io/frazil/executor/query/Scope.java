package io.frazil.executor.query;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.core.type.SqlType;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.state.StateFactory;
import io.frazil.executor.state.StateSet;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Owns what some stages hold: those of a whole query, of one round of a recursion, or of one pass. */
final class Scope implements AutoCloseable {
    private final QueryResources resources;
    private final @Nullable Scope parent;
    private final @Nullable Profile profile;
    private final Environment environment;
    private final StateSet states;
    private final StateFactory stateFactory;
    private final List<Runnable> cleanups = new ArrayList<>();
    private final Map<Integer, RowSpool> workTables = new HashMap<>();
    private final Map<Stage.Factory, SharedResult> sharedResults = new HashMap<>();

    Scope(QueryResources resources, ZoneId zone, @Nullable Profile profile) {
        this(resources, zone, profile, null);
    }

    private Scope(QueryResources resources, ZoneId zone, @Nullable Profile profile, @Nullable Scope parent) {
        this.profile = profile;
        this.resources = resources;
        this.parent = parent;
        environment = Environment.ofQuery(
                new Workspace(resources.allocator()), zone, resources.parameters(), resources.nowMicros());
        environment.setFacts(resources.facts());
        states = new StateSet(resources.budget());
        StateFactory plain = states.factory(() -> new LazyColdState(resources.spillStates()));
        stateFactory = profile == null ? plain : plain.reportingGrowthTo(profile::memoryObserver);
    }

    /** A scope, which its caller closes, in which a recursion's work table has these rows. */
    Scope newRound(int recursion, RowSpool workTable) {
        Scope round = newChild();
        round.workTables.put(recursion, workTable);
        return round;
    }

    /** A scope for what is to be freed sooner, which its caller closes. */
    Scope newChild() {
        Scope child = new Scope(resources, environment.zone(), profile, this);
        child.workTables.putAll(workTables);
        return child;
    }

    Scope outermost() {
        return parent == null ? this : parent.outermost();
    }

    QueryResources resources() {
        return resources;
    }

    Environment environment() {
        return environment;
    }

    StateFactory states() {
        return stateFactory;
    }

    OperatorContext contextFor(BatchConsumer output) {
        return new OperatorContext(environment, stateFactory, output, resources.cancellation());
    }

    RowSpool newSpool() {
        return new RowSpool(stateFactory.newSpool());
    }

    RowSpool.Reader newReader(RowSpool spool, List<SqlType> types) {
        return spool.newReader(environment.workspace().newBatch(types));
    }

    /** A stage that hands on the rows of a spool, which takes no more. */
    Stage replay(RowSpool spool, List<SqlType> types, BatchConsumer output) {
        RowSpool.Reader reader = newReader(spool, types);
        return () -> reader.pushNext(output);
    }

    RowSpool workTable(int recursion) {
        return Objects.requireNonNull(workTables.get(recursion), "a work table outside its recursion");
    }

    /** The one run, in this scope, of a subtree that has several readers. */
    SharedResult shared(Stage.Factory subtree) {
        return sharedResults.computeIfAbsent(subtree, key -> new SharedResult(key, this));
    }

    void onClose(Runnable cleanup) {
        cleanups.add(cleanup);
    }

    @Override
    public void close() {
        try {
            cleanups.forEach(Runnable::run);
        } finally {
            cleanups.clear();
            states.close();
            environment.workspace().close();
        }
    }
}
