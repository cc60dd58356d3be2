package io.frazil.engine.pipeline;

import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceReader;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source. It decodes each record once, with the columns that its constraints or any of its dependants read.
 *
 * <p>A record is judged by the constraints when it arrives, and the verdict is stored. So a scan agrees with the views
 * whatever is altered later, until a replay admits the record for all of them at once.
 */
final class SourceNode extends Node implements Intake.Target {
    private final Resources resources;
    private final Intake intake;
    private final RejectedRecords rejected;
    private RowChecker checker;

    SourceNode(CatalogEntry entry, @Nullable NodeState state, Intake.Surroundings surroundings) {
        super(entry);
        resources = surroundings.resources();
        rejected = new RejectedRecords(entry.id(), resources.store());
        checker = newChecker();
        intake = new Intake(entry, state, this, surroundings);
    }

    private Body.Source source() {
        return (Body.Source) entry.body();
    }

    private RowChecker newChecker() {
        return new RowChecker(entry, source().rules(), resources);
    }

    @Override
    Intake intake() {
        return intake;
    }

    @Override
    boolean picksFields() {
        return true;
    }

    @Override
    void redefine(CatalogEntry altered) {
        super.redefine(altered);
        checker.close();
        checker = newChecker();
        intake.redefine(altered);
    }

    @Override
    public int[] columns() {
        return Stream.of(
                        Arrays.stream(dependants.columnsRead()),
                        Arrays.stream(checker.columnsRead()),
                        source().watermarked().stream().mapToInt(Integer::intValue))
                .flatMapToInt(columns -> columns)
                .distinct()
                .sorted()
                .toArray();
    }

    @Override
    public SourceReader newReader(Feed feed, int[] columns) {
        SourceReader reader =
                GeneratingReader.open(source(), feed, columns, resources.operators(), resources.allocator());
        if (checker.hasConstraints()) {
            reader.keepRecords();
        }
        return reader;
    }

    @Override
    public void take(DecodedBatch records, int partition, long time) {
        if (checker.hasConstraints()) {
            checker.setNow(time);
            for (int row = 0; row < records.all().size(); row++) {
                if (!admits(records, row)) {
                    rejected.add(partition, records.offset(row));
                }
            }
        }
        for (BadRecord bad : records.badRecords()) {
            if (bad.column() == BadRecord.WHOLE_RECORD && bad.sent().isWhole()) {
                rejected.add(partition, bad.offset());
            }
        }
        dependants.send(records::rows);
        intake.observe(column -> records.rows(new int[] {column}).column(0));
    }

    /** A record that was not rejected as a whole has already reached all who could read it. */
    @Override
    public boolean retry(DecodedBatch record, int partition, long firstTime) {
        checker.setNow(firstTime);
        if (!record.all().isEmpty() && rejected.contains(partition, record.offset(0)) && admits(record, 0)) {
            rejected.remove(partition, record.offset(0));
            dependants.send(record::rows);
        }
        return true;
    }

    /** A bad value that a constraint needs has been reported already, and makes the record bad for all. */
    private boolean admits(DecodedBatch records, int row) {
        for (int column : checker.columnsRead()) {
            if (records.state(row, column) == DecodedBatch.State.BAD) {
                records.leaveOut(row);
                return false;
            }
        }
        String violation = checker.violation(records.all(), row);
        if (violation != null) {
            records.reject(row, BadRecord.WHOLE_RECORD, violation);
        }
        return violation == null;
    }

    @Override
    void endEpoch() {
        rejected.table().endEpoch();
    }

    @Override
    Map<Integer, Long> watermarks() {
        return intake.watermarks();
    }

    @Override
    List<StoredRelation> stored() {
        return List.of(rejected.table().relation());
    }

    @Override
    Contents contents(StoreSnapshot snapshot) {
        return intake.contents(snapshot.of(rejected.table().relation()));
    }

    @Override
    void published(Stamp stamp, boolean visible) {
        intake.published();
    }

    @Override
    NodeState freeze() {
        rejected.table().relation().freeze();
        return intake.freeze();
    }

    @Override
    void checkpointed(NodeState state) {
        intake.checkpointed(state);
    }

    @Override
    void close() {
        intake.close();
        checker.close();
        rejected.table().close();
    }
}
