package io.frazil.executor.expression;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Watermark;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.functions.QueryFacts;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What the expressions of one dataflow, or of one run of a query, see besides their row; and where failures go. */
public final class Environment {
    private static final int SHOWN_CHARACTERS = 64;

    private final Workspace workspace;
    private final ZoneId zone;
    private final List<Datum> parameters;
    private final @Nullable ErrorConsumer errors;
    private final @Nullable ErrorConsumer setAside;
    private final Map<Watermark.Scanned, Long> watermarks = new HashMap<>();
    private final Batch noColumns;
    private long now;
    private QueryFacts facts = QueryFacts.NONE;

    private Environment(
            Workspace workspace,
            ZoneId zone,
            List<Datum> parameters,
            @Nullable ErrorConsumer errors,
            @Nullable ErrorConsumer setAside) {
        this.setAside = setAside;
        this.workspace = workspace;
        this.zone = zone;
        this.parameters = parameters;
        this.errors = errors;
        noColumns = workspace.newBatch(List.of());
    }

    /** An environment in which a failing row is reported or {@linkplain #setAside set aside}, and the others go on. */
    public static Environment ofView(Workspace workspace, ZoneId zone, ErrorConsumer errors, ErrorConsumer setAside) {
        return new Environment(workspace, zone, List.of(), errors, setAside);
    }

    /** An environment in which the first failure is thrown as it is. */
    public static Environment ofQuery(Workspace workspace, ZoneId zone, List<Datum> parameters, long nowMicros) {
        Environment environment = new Environment(workspace, zone, parameters, null, null);
        environment.setNow(nowMicros);
        return environment;
    }

    public Workspace workspace() {
        return workspace;
    }

    public ZoneId zone() {
        return zone;
    }

    public Datum parameter(int index) {
        return parameters.get(index);
    }

    public long now() {
        return now;
    }

    /** Sets the value of {@code now()}, which may move either way. */
    public void setNow(long micros) {
        now = micros;
    }

    public long watermark(Watermark.Scanned column) {
        return watermarks.getOrDefault(column, Watermark.NONE);
    }

    /** Returns whether the value has changed. */
    public boolean setWatermark(Watermark.Scanned column, long value) {
        boolean changed = watermark(column) != value;
        watermarks.put(column, value);
        return changed;
    }

    /** Only in a view: reports a change that it goes on without. The {@code reason} follows the words "the row". */
    public void setAside(String reason, Batch batch, int row) {
        long weight = batch.weight(row);
        String subject = weight > 0 ? "the row " : "the retraction of a row ";
        requireNonNull(setAside)
                .accept(
                        new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, subject + reason)
                                .withDetail(show("Row", batch, row)),
                        Math.abs(weight));
    }

    public QueryFacts facts() {
        return facts;
    }

    /** Sets what the functions of the catalog and the session read, before any expression is opened. */
    public void setFacts(QueryFacts queryFacts) {
        facts = queryFacts;
    }

    /** Whether {@link #fail} throws. */
    public boolean stopsAtFailure() {
        return errors == null;
    }

    /** Reports a failure that belongs to no row, or whose detail already names one. */
    public void fail(SqlException error, long weight) {
        if (errors == null) {
            throw error;
        }
        errors.accept(error, weight);
    }

    /** Reports the failure of a row. What is reported depends only on the error and the row's values. */
    public void fail(SqlException error, Batch batch, int row, long weight) {
        if (errors == null) {
            throw error;
        }

        String earlier = error.detail() == null ? "" : error.detail() + "\n";
        errors.accept(error.withDetail(earlier + show("Failing row", batch, row)), weight);
    }

    Batch noColumns() {
        return noColumns;
    }

    private String show(String noun, Batch batch, int row) {
        StringJoiner values = new StringJoiner(", ", noun + " contains (", ").");
        for (int i = 0; i < batch.width(); i++) {
            values.add(show(batch.column(i), row));
        }
        return values.toString();
    }

    private String show(Column column, int row) {
        String text = TextForm.show(Datum.of(column.type(), column.get(row, new Cell())), zone);
        return text.codePointCount(0, text.length()) <= SHOWN_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARACTERS)) + "...";
    }
}
