package io.frazil.engine.session;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.pipeline.DeadLetters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** A scan of the dead letters that leaves out, before any expression can see them, those that a role may not see. */
final class VisibleLetters implements BatchCursor {
    private final BatchCursor all;
    private final Authority authority;
    private final Workspace workspace;
    private final Batch visible;
    private final int originAt;
    private final Map<Long, Boolean> allowed = new HashMap<>();
    private final Cell origin = new Cell();
    private long lastRelation = -1;
    private boolean lastAllowed;

    VisibleLetters(
            List<Integer> columns,
            Function<List<Integer>, BatchCursor> scan,
            Authority authority,
            BufferAllocator allocator) {
        this.authority = authority;
        all = scan.apply(Stream.concat(columns.stream(), Stream.of(DeadLetters.ORIGIN))
                .distinct()
                .toList());
        originAt = columns.contains(DeadLetters.ORIGIN) ? columns.indexOf(DeadLetters.ORIGIN) : columns.size();
        workspace = new Workspace(allocator);
        visible = workspace.newBatch(
                columns.stream().map(DeadLetters.ENTRY.layout().types()::get).toList());
    }

    @Override
    public @Nullable Batch next() {
        visible.clear();
        while (visible.isEmpty()) {
            Batch letters = all.next();
            if (letters == null) {
                return null;
            }
            for (int row = 0; row < letters.size(); row++) {
                if (isAllowed(letters.column(originAt).get(row, origin).bytes())) {
                    for (int column = 0; column < visible.width(); column++) {
                        visible.column(column).appendFrom(letters.column(column), row);
                    }
                    visible.endRow(letters.weight(row));
                }
            }
        }
        return visible;
    }

    private boolean isAllowed(Bytes key) {
        long relation = Bytes.longAt(key.array(), 0);
        if (relation != lastRelation) {
            lastRelation = relation;
            lastAllowed = allowed.computeIfAbsent(relation, authority::maySeeDeadLettersOf);
        }
        return lastAllowed;
    }

    @Override
    public void close() {
        all.close();
        workspace.close();
    }
}
