package io.frazil.executor.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.value.Cell;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.state.ByteSlots;
import java.util.List;
import java.util.Objects;

/**
 * Gives and retracts the <em>outcomes</em> of groups. An outcome is stored as a tag, the key values in row form, and
 * then either the results in row form or the texts of the error that one of them raised.
 */
final class GroupEmitter {
    private static final int ROW = 0;
    private static final int ERROR = 1;

    private final Groups groups;
    private final ByteSlots emitted;
    private final List<CallState> calls;
    private final OperatorContext context;
    private final RowBuffer output;
    private final Batch failedKey;
    private final Bytes outcome = new Bytes();
    private final ByteReader reader = new ByteReader();
    private final Cell result = new Cell();

    GroupEmitter(Aggregate node, Groups groups, List<CallState> calls, OperatorContext context) {
        this.groups = groups;
        this.emitted = groups.emitted();
        this.calls = calls;
        this.context = context;
        output = new RowBuffer(context, node.types());
        failedKey =
                context.workspace().newBatch(node.types().subList(0, node.keys().size()));
    }

    /** Replaces what a group last gave with what it gives now, if they differ. */
    void update(int group, Bytes key) {
        computeOutcome(group, key);
        if (!emitted.contentEquals(group, outcome)) {
            retract(group);
            emit(reader.reset(outcome), 1);
            if (!context.isAdHoc()) {
                emitted.set(group, outcome);
            }
        }
    }

    void retract(int group) {
        if (!emitted.isEmpty(group)) {
            emit(emitted.get(group), -1);
        }
    }

    void flush() {
        output.flush();
    }

    private void computeOutcome(int group, Bytes key) {
        groups.shownKeys().appendTo(group, outcome.clear().appendByte(ROW));
        int keysEnd = outcome.length();
        try {
            for (int i = 0; i < calls.size(); i++) {
                calls.get(i).result(group, key, result);
                RowForm.write(
                        result, output.batch().column(failedKey.width() + i).isWord(), outcome);
            }
        } catch (SqlException error) {
            if (context.isAdHoc() || isServerFault(error.state())) {
                throw error;
            }
            outcome.truncate(keysEnd);
            outcome.array()[0] = ERROR;
            writeText(error.state().code());
            writeText(error.getMessage());
            writeText(Objects.requireNonNullElse(error.detail(), ""));
            writeText(Objects.requireNonNullElse(error.hint(), ""));
        }
    }

    /** Whether an error comes from reading or writing state, and not from the group's rows. */
    private static boolean isServerFault(SqlState state) {
        return switch (state) {
            case IO_ERROR, DISK_FULL, OUT_OF_MEMORY, DATA_CORRUPTED, INTERNAL_ERROR, ADMIN_SHUTDOWN -> true;
            default -> false;
        };
    }

    private void emit(ByteReader in, long weight) {
        if (in.readByte() == ERROR) {
            emitError(in, weight);
            return;
        }
        RowForm.read(in, output.batch());
        output.endRow(weight);
    }

    private void emitError(ByteReader in, long weight) {
        failedKey.clear();
        RowForm.read(in, failedKey);
        failedKey.endRow(weight);
        SqlException bare = new SqlException(SqlState.ofCode(readText(in)), readText(in));
        String detail = readText(in);
        String hint = readText(in);
        SqlException error = bare.withDetail(detail.isEmpty() ? null : detail).withHint(hint.isEmpty() ? null : hint);
        if (failedKey.width() == 0) {
            context.environment().fail(error, weight);
        } else {
            context.environment().fail(error, failedKey, 0, weight);
        }
    }

    private void writeText(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        outcome.appendVarint(encoded.length).append(encoded);
    }

    private static String readText(ByteReader in) {
        int length = (int) in.readVarint();
        return new String(in.array(), in.skip(length), length, UTF_8);
    }
}
