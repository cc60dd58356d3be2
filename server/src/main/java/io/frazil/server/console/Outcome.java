package io.frazil.server.console;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.session.LiveCursor;
import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement gave, with its rows as text and no more of them than a page can show. */
final class Outcome implements AutoCloseable {
    private static final int MOST_VALUE_CHARACTERS = 20_000;
    private static final long MOST_CHARACTERS = 4 << 20;

    /** What a value weighs besides its text. */
    private static final int VALUE_CHARACTERS = 4;

    private final @Nullable BatchCursor cursor;
    private final List<Field> fields;
    private final List<TextForm> forms;
    private final String tag;
    private final boolean counted;
    private final Cell value = new Cell();
    private final Bytes text = new Bytes();

    private @Nullable Batch batch;
    private int row;
    private long copiesLeft;
    private boolean ended;
    private boolean truncated;
    private long rowsRead;
    private long charactersRead;

    Outcome(Result result, List<Field> columns, ZoneId zone) {
        if (result instanceof Result.Rows rows) {
            cursor = rows.cursor();
            fields = columns;
            tag = rows.tag();
            counted = rows.counted();
        } else if (result instanceof Result.Copy copy) {
            cursor = copy.cursor();
            fields = copy.columns();
            tag = "COPY";
            counted = true;
        } else {
            cursor = null;
            fields = List.of();
            tag = ((Result.Done) result).tag();
            counted = false;
        }
        forms = fields.stream().map(field -> TextForm.of(field.type(), zone)).toList();
    }

    boolean hasRows() {
        return cursor != null;
    }

    List<Event.Column> columns() {
        return Event.Column.of(fields);
    }

    /** Reads on to the end, to {@code mostRows} in all, or until there are rows and the next would be waited for. */
    List<List<@Nullable String>> read(int mostRows) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        while (cursor != null && !hasEnded()) {
            if (batch != null && copiesLeft > 0) {
                truncated = rowsRead == mostRows || charactersRead > MOST_CHARACTERS;
                if (!truncated) {
                    rows.add(format(batch, row, 0));
                    rowsRead++;
                    copiesLeft--;
                }
            } else if (batch != null && row + 1 < batch.size()) {
                copiesLeft = batch.weight(++row);
            } else {
                batch = null;
                if (!rows.isEmpty() && LiveCursor.wouldWait(cursor)) {
                    break;
                }
                batch = cursor.next();
                row = -1;
                ended = batch == null;
            }
        }
        return rows;
    }

    /** The next batch of a subscription, if it has one within {@code nanos}. Not to be mixed with {@link #read}. */
    @Nullable
    Batch poll(long nanos) {
        return cursor instanceof LiveCursor live && live.awaitReady(nanos) ? live.next() : null;
    }

    /** Whether {@link #poll} has a batch at hand. Like that call, it ends the validity of the last. */
    boolean isReady() {
        return cursor != null && !LiveCursor.wouldWait(cursor);
    }

    /** The values of a row, from a column on. */
    List<@Nullable String> format(Batch rows, int index, int firstColumn) {
        List<@Nullable String> values = new ArrayList<>();
        for (int column = firstColumn; column < forms.size(); column++) {
            String shown = null;
            if (!rows.column(column).isNull(index)) {
                forms.get(column).format(rows.column(column).get(index, value), text.clear());
                shown = shorten(text.toString());
                charactersRead += shown.length();
            }
            charactersRead += VALUE_CHARACTERS;
            values.add(shown);
        }
        return values;
    }

    private static String shorten(String whole) {
        if (whole.length() <= MOST_VALUE_CHARACTERS) {
            return whole;
        }
        boolean splitsPair = Character.isLowSurrogate(whole.charAt(MOST_VALUE_CHARACTERS));
        return whole.substring(0, MOST_VALUE_CHARACTERS - (splitsPair ? 1 : 0)) + "… (cut short)";
    }

    boolean hasEnded() {
        return cursor == null || ended || truncated;
    }

    boolean isTruncated() {
        return truncated;
    }

    /** The command tag. It has no count if the rows were not read to their end. */
    String tag() {
        return counted && !truncated ? tag + " " + rowsRead : tag;
    }

    @Override
    public void close() {
        if (cursor != null) {
            cursor.close();
        }
    }
}
