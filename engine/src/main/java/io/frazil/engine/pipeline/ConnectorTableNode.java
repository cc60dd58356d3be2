package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.frazil.core.batch.Batch;
import io.frazil.core.plan.Expression;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.RowRules;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceReader;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table that reads a topic. Workers decode its records, and the loop applies them in their order. */
final class ConnectorTableNode extends FedTableNode implements Intake.Target {
    private final Intake intake;

    ConnectorTableNode(CatalogEntry entry, @Nullable NodeState state, Intake.Surroundings surroundings) {
        super(entry, requireNonNullElse(state, NodeState.NEW), surroundings.resources());
        intake = new Intake(entry, state, this, surroundings);
    }

    private Body.Source source() {
        return entry.body().connector().orElseThrow();
    }

    @Override
    Intake intake() {
        return intake;
    }

    @Override
    RowRules rules() {
        return source().rules();
    }

    @Override
    Map<Integer, Expression> expressions() {
        return source().expressions();
    }

    @Override
    public int[] columns() {
        return entry.layout().visibleIndexes();
    }

    /** Generated columns are left to the loop, because they may need what is stored. */
    @Override
    public SourceReader newReader(Feed feed, int[] columns) {
        int[] decoded = Arrays.stream(columns)
                .filter(column -> !expressions().containsKey(column))
                .toArray();
        SourceReader reader = feed.newReader(source().definition(), decoded, workspace.allocator());
        reader.keepRecords();
        return reader;
    }

    @Override
    void tookIn(Batch changes) {
        super.tookIn(changes);
        intake.observe(changes::column);
    }

    @Override
    void redefine(CatalogEntry altered) {
        super.redefine(altered);
        intake.redefine(altered);
    }

    @Override
    Map<Integer, Long> watermarks() {
        return intake.watermarks();
    }

    @Override
    void published(Stamp stamp, boolean visible) {
        intake.published();
    }

    @Override
    NodeState freeze() {
        return super.freeze().withIntake(intake.freeze());
    }

    @Override
    void checkpointed(NodeState state) {
        intake.checkpointed(state);
    }

    @Override
    void close() {
        intake.close();
        super.close();
    }
}
