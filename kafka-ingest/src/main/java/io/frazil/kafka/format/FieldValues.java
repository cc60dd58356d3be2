package io.frazil.kafka.format;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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
    private final boolean[] present;
    private final boolean[] isWord;
    private final @Nullable FieldValues[] nested;
    private FieldValues[] rows = {};

    /** Takes all the declared fields, because those that are not wanted still have a say in what a name means. */
    public FieldValues(List<Field> fields, IntPredicate isWanted) {
        this.fields = List.copyOf(fields);
        this.isWanted = isWanted;
        wanted = IntStream.range(0, fields.size()).filter(isWanted).toArray();
        cells = fields.stream().map(field -> new Cell()).toArray(Cell[]::new);
        problems = new String[fields.size()];
        present = new boolean[fields.size()];
        nested = new FieldValues[fields.size()];
        isWord = new boolean[fields.size()];
        for (int field = 0; field < isWord.length; field++) {
            isWord[field] = fields.get(field).type().isWord();
        }
    }

    /** Words a problem so that it can follow a field's name. The cause is cut short, as it may quote a long value. */
    public static String describe(String value, SqlException cause) {
        String reason = cause.getMessage() + (cause.detail() == null ? "" : ": " + cause.detail());
        return "cannot hold " + value + ": " + shorten(reason);
    }

    /** Why a struct is bad, one of whose members has a problem. */
    public static SqlException badMember(Field member, String problem) {
        return new SqlException(SqlState.DATA_EXCEPTION, "field \"" + member.name() + "\" " + problem);
    }

    /** Cuts what may quote a record or a schema to a length that suits a message, and makes it valid text. */
    public static String shorten(String text) {
        int kept = text.offsetByCodePoints(0, Math.min(MAX_REASON_LENGTH, text.codePointCount(0, text.length())));
        return text.substring(0, kept).replace('\0', ' ') + (kept < text.length() ? "..." : "");
    }

    public List<Field> fields() {
        return fields;
    }

    public boolean isWanted(int field) {
        return isWanted.test(field);
    }

    /**
     * Has a wanted field read as a row of its own, whatever its type. Its cell is then null unless the row is there.
     * Call it before a decoder is made.
     */
    public void nest(int field, FieldValues row) {
        nested[field] = row;
        rows = Arrays.stream(nested).filter(Objects::nonNull).toArray(FieldValues[]::new);
    }

    /** The row that a field is read as, if it is. */
    public @Nullable FieldValues nested(int field) {
        return nested[field];
    }

    /** Makes every wanted field null and missing, also in nested rows. */
    public void clear() {
        for (int field : wanted) {
            cells[field].setNull();
            problems[field] = null;
            present[field] = false;
        }
        for (FieldValues row : rows) {
            row.clear();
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

    /** Whether the record has a wanted field, if only as null. */
    public boolean isPresent(int field) {
        return present[field];
    }

    /** Notes that the record has a field, and what is wrong with its value if anything. */
    public void setProblem(int field, @Nullable String problem) {
        present[field] = true;
        problems[field] = problem;
    }

    /** The names of the fields that fail a test. */
    public List<String> namesWithout(IntPredicate property) {
        return IntStream.range(0, fields.size())
                .filter(property.negate())
                .mapToObj(field -> fields.get(field).name())
                .toList();
    }

    /** Makes a struct of all the fields. One bad field makes the whole struct bad. */
    public void toStruct(Cell out) {
        Bytes struct = out.startBytes();
        for (int field = 0; field < cells.length; field++) {
            if (problems[field] != null) {
                throw badMember(fields.get(field), problems[field]);
            }
            RowForm.write(cells[field], isWord[field], struct);
        }
    }

    /**
     * Which of a record's names fills a field, or -1: its own name, or else one that differs only in letter case and is
     * not another field's.
     */
    public int findAmong(List<String> names, int field) {
        String own = fields.get(field).name();
        int found = names.indexOf(own);
        for (int index = 0; found < 0 && index < names.size(); index++) {
            String name = names.get(index);
            if (name.equalsIgnoreCase(own)
                    && fields.stream().noneMatch(other -> other.name().equals(name))) {
                found = index;
            }
        }
        return found;
    }
}
