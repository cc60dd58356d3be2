package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Picks;
import io.frazil.engine.catalog.Body;
import io.frazil.executor.Operators;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.Scalar;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SentRecord;
import io.frazil.kafka.source.SourceReader;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a source that has generated columns, computing them from the decoded ones. A record on which an expression fails
 * has a bad value in that column, and so is left out only for its readers.
 */
final class GeneratingReader implements SourceReader {
    static final String FAILURE = "a generated column cannot be computed: ";

    private final List<Generated> generated = new ArrayList<>();
    private final SourceReader reader;
    private final Workspace workspace;

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and read for every row.
    private record Generated(int column, Scalar value, int[] inputs) {}

    private GeneratingReader(Body.Source source, Feed feed, int[] columns, Operators operators, Workspace workspace) {
        this.workspace = workspace;
        // The expressions are immutable, so they see neither the zone nor the time.
        Environment environment = Environment.ofQuery(workspace, ZoneOffset.UTC, List.of(), 0);
        IntStream.Builder decoded = IntStream.builder();
        for (int pick : columns) {
            int column = Picks.column(pick);
            Expression expression = source.expressions().get(column);
            if (expression == null) {
                decoded.add(pick);
            } else if (generated.stream().noneMatch(each -> each.column == column)) {
                int[] inputs = RowChecker.inputsOf(expression).toArray();
                Arrays.stream(inputs).forEach(decoded);
                generated.add(new Generated(
                        column, operators.compiler().scalar(expression).open(environment), inputs));
            }
        }
        reader = feed.newReader(source.definition(), decoded.build().toArray(), workspace.allocator());
        reader.keepRecords();
    }

    /** A reader of some {@link Picks} of a source. */
    static SourceReader open(
            Body.Source source, Feed feed, int[] columns, Operators operators, BufferAllocator allocator) {
        return Arrays.stream(columns).map(Picks::column).noneMatch(source.expressions()::containsKey)
                ? feed.newReader(source.definition(), columns, allocator)
                : new GeneratingReader(source, feed, columns, operators, new Workspace(allocator));
    }

    /** It always does. */
    @Override
    public void keepRecords() {}

    @Override
    public void seek(int partition, long from, long to) {
        reader.seek(partition, from, to);
    }

    @Override
    public @Nullable DecodedBatch next(int mostRecords) {
        DecodedBatch records = reader.next(mostRecords);
        return records == null ? null : complete(records);
    }

    @Override
    public DecodedBatch reread(int partition, long offset, SentRecord sent, long knownAt) {
        return complete(reader.reread(partition, offset, sent, knownAt));
    }

    private DecodedBatch complete(DecodedBatch records) {
        Batch rows = records.all();
        for (Generated each : generated) {
            Column target = rows.column(each.column);
            for (int row = 0; row < rows.size(); row++) {
                if (hasBadInput(records, row, each)) {
                    target.appendNull();
                    records.spoil(row, each.column);
                    continue;
                }
                try {
                    target.append(each.value.evaluate(rows, row));
                } catch (SqlException failure) {
                    target.appendNull();
                    records.reject(row, each.column, FAILURE + failure.getMessage());
                }
            }
        }
        return records;
    }

    private static boolean hasBadInput(DecodedBatch records, int row, Generated column) {
        for (int input : column.inputs) {
            if (records.state(row, input) == DecodedBatch.State.BAD) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        reader.close();
        workspace.close();
    }
}
