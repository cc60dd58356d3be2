package io.frazil.kafka.format;

import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fields of one record, or of one struct, as a decoder leaves them. Reused from record to record. */
public final class FieldValues {
    private static final int MAX_REASON_LENGTH = 300;

    private final List<Field> fields;
    private final IntPredicate isWanted;
    private final int[] wanted;
    private final Cell[] cells;
    private final @Nullable String[] problems;

    /** Takes all the declared fields, because those that are not wanted still have a say in what a name means. */
    public FieldValues(List<Field> fields, IntPredicate isWanted) {
        this.fields = List.copyOf(fields);
        this.isWanted = isWanted;
        wanted = IntStream.range(0, fields.size()).filter(isWanted).toArray();
        cells = fields.stream().map(field -> new Cell()).toArray(Cell[]::new);
        problems = new String[fields.size()];
    }

    /** Words a problem so that it can follow a field's name. The cause is cut short, as it may quote a long value. */
    public static String describe(String value, SqlException cause) {
        String reason = cause.getMessage() + (cause.detail() == null ? "" : ": " + cause.detail());
        int kept = reason.offsetByCodePoints(0, Math.min(MAX_REASON_LENGTH, reason.codePointCount(0, reason.length())));
        return "cannot hold " + value + ": " + reason.substring(0, kept) + (kept < reason.length() ? "..." : "");
    }

    public List<Field> fields() {
        return fields;
    }

    public boolean isWanted(int field) {
        return isWanted.test(field);
    }

    /** Makes every wanted field null. */
    public void clear() {
        for (int field : wanted) {
            cells[field].setNull();
            problems[field] = null;
        }
    }

    /** The value of a field that has no problem. */
    public Cell cell(int field) {
        return cells[field];
    }

    /** Why a field's value is bad, quoting it; or null if it is good. */
    public @Nullable String problem(int field) {
        return problems[field];
    }

    public void setProblem(int field, @Nullable String problem) {
        problems[field] = problem;
    }
}
