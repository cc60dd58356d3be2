package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.executor.Operators;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.Scalar;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceReader;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a source that has generated columns, computing them from the decoded ones. A record on which an expression fails
 * has a bad value in that column, and so is left out only for its readers.
 */
final class GeneratingReader implements SourceReader, DecodedBatch {
    private final Map<Integer, Generated> generated = new TreeMap<>();
    private final int offsetColumn;
    private final Map<Integer, Expression> expressions;
    private final SourceReader reader;
    private final Workspace workspace;
    private final Batch blank;
    private final Map<List<Integer>, Batch> results = new HashMap<>();
    private @Nullable DecodedBatch decoded;
    private int partition;

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and the reader wants an array.
    private record Generated(Scalar value, int[] inputs) {}

    private GeneratingReader(Body.Source source, Feed feed, int[] columns, Operators operators, Workspace workspace) {
        this.workspace = workspace;
        Body.Generated definition = requireNonNull(source.generated());
        expressions = definition.expressions();
        offsetColumn = definition.offsetColumn();
        blank = workspace.newBatch(
                source.definition().fields().stream().map(Field::type).toList());
        // The expressions are immutable, so they see neither the zone nor the time.
        Environment environment = Environment.ofQuery(workspace, ZoneOffset.UTC, List.of(), 0);
        for (int column : columns) {
            Expression expression = expressions.get(column);
            if (expression != null) {
                Scalar value = operators.compiler().scalar(expression).open(environment);
                generated.put(column, new Generated(value, decodedFor(column, offsetColumn)));
            }
        }
        int[] needed = IntStream.concat(Arrays.stream(columns), IntStream.of(offsetColumn))
                .toArray();
        reader = feed.newReader(source.definition(), decodedFor(needed), workspace.allocator());
    }

    /** A reader of some of a source's columns, which are in ascending order. */
    static SourceReader open(
            Body.Source source, Feed feed, int[] columns, Operators operators, BufferAllocator allocator) {
        Body.Generated generated = source.generated();
        return generated == null || Arrays.stream(columns).noneMatch(generated.expressions()::containsKey)
                ? feed.newReader(source.definition(), columns, allocator)
                : new GeneratingReader(source, feed, columns, operators, new Workspace(allocator));
    }

    @Override
    public void seek(int newPartition, long from, long to) {
        partition = newPartition;
        reader.seek(newPartition, from, to);
    }

    @Override
    public @Nullable DecodedBatch next(int mostRecords) {
        decoded = reader.next(mostRecords);
        return decoded == null ? null : this;
    }

    @Override
    public Batch rows(int[] columns) {
        if (Arrays.stream(columns).noneMatch(generated::containsKey)) {
            return requireNonNull(decoded).rows(columns);
        }
        Batch input = inPlace(decodedFor(columns));
        Batch result = results.computeIfAbsent(
                Arrays.stream(columns).boxed().toList(),
                wanted -> workspace.newBatch(blank.select(columns).types()));
        Generated[] computed = Arrays.stream(columns).mapToObj(generated::get).toArray(Generated[]::new);
        result.clear();
        for (int row = 0; row < input.size(); row++) {
            try {
                for (int i = 0; i < columns.length; i++) {
                    if (computed[i] == null) {
                        result.column(i).appendFrom(input.column(columns[i]), row);
                    } else {
                        result.column(i).append(computed[i].value.evaluate(input, row));
                    }
                }
                result.endRow(1);
            } catch (SqlException amongBadRecords) {
                result.abandonRow();
            }
        }
        return result;
    }

    @Override
    public List<BadRecord> badRecords() {
        List<BadRecord> faults = new ArrayList<>(requireNonNull(decoded).badRecords());
        generated.forEach((column, definition) -> {
            Batch input = inPlace(definition.inputs);
            for (int row = 0; row < input.size(); row++) {
                try {
                    definition.value.evaluate(input, row);
                } catch (SqlException failure) {
                    long offset = input.column(offsetColumn).getLong(row);
                    String reason = "a generated column cannot be computed: " + failure.getMessage();
                    faults.add(new BadRecord(partition, offset, null, column, reason));
                }
            }
        });
        faults.sort(Comparator.comparingLong(BadRecord::offset));
        return faults;
    }

    /** The columns to decode for these, in ascending order. */
    private int[] decodedFor(int... columns) {
        Set<Integer> needed = new TreeSet<>();
        for (int column : columns) {
            Expression expression = expressions.get(column);
            if (expression == null) {
                needed.add(column);
                continue;
            }
            for (Expression part : expression.parts()) {
                if (part instanceof Expression.Input input) {
                    needed.add(input.index());
                }
            }
        }
        return needed.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Some decoded columns, each at its place among the source's. The other columns are empty. */
    private Batch inPlace(int[] columns) {
        Batch rows = requireNonNull(decoded).rows(columns);
        Column[] all = new Column[blank.width()];
        Arrays.setAll(all, blank::column);
        for (int i = 0; i < columns.length; i++) {
            all[columns[i]] = rows.column(i);
        }
        return Batch.of(all, rows.weights());
    }

    @Override
    public void close() {
        reader.close();
        workspace.close();
    }
}
