package io.frazil.pgwire;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.ParsedStatement;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.session.Result;
import io.frazil.core.session.Session;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.core.session.SessionListener;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.arrow.memory.BufferAllocator;

/** A session whose statements are single words, such as {@code count 3}, {@code echo $1} and {@code wait}. */
final class FakeSession implements Session {
    final Map<String, String> startup;
    final List<String> calls = new CopyOnWriteArrayList<>();
    final AtomicLong rowsMade = new AtomicLong();

    private final SessionListener listener;
    private final BufferAllocator allocator;
    private final Semaphore cancellations = new Semaphore(0);
    private TransactionStatus status = TransactionStatus.IDLE;
    private boolean commitFails;

    private record Parsed(String text) implements ParsedStatement {}

    private record Prepared(String verb, String argument, List<SqlType> parameterTypes, List<Field> columns)
            implements PreparedStatement {
        @Override
        public boolean returnsRows() {
            return !columns.isEmpty();
        }
    }

    FakeSession(Map<String, String> startup, SessionListener listener, BufferAllocator allocator) {
        this.startup = startup;
        this.listener = listener;
        this.allocator = allocator;
        listener.settingChanged("server_version", "15.0");
        listener.settingChanged("integer_datetimes", "on");
    }

    @Override
    public List<ParsedStatement> parse(String sql) {
        return Arrays.stream(sql.split(";"))
                .filter(text -> !text.isBlank())
                .<ParsedStatement>map(text -> new Parsed(text.strip()))
                .toList();
    }

    @Override
    public PreparedStatement prepare(ParsedStatement statement, List<SqlType> declared) {
        String[] words = (statement.text() + " ").split(" ", 2);
        String verb = words[0].toLowerCase(Locale.ROOT);
        List<SqlType> types = new ArrayList<>();
        List<Field> columns = new ArrayList<>();
        for (int i = 0; words[1].contains("$" + (i + 1)); i++) {
            boolean known = i < declared.size() && !declared.get(i).equals(SqlType.UNKNOWN);
            types.add(known ? declared.get(i) : SqlType.INT4);
            columns.add(new Field("p" + (i + 1), types.get(i)));
        }
        if (List.of("count", "copies", "break").contains(verb)) {
            columns.add(new Field("n", SqlType.INT8));
        }
        return new Prepared(verb, words[1].strip(), types, columns);
    }

    @Override
    public Result execute(PreparedStatement statement, List<Datum> parameters, boolean lastBeforeSync) {
        Prepared prepared = (Prepared) statement;
        calls.add(prepared.verb() + (lastBeforeSync ? " last" : ""));
        switch (prepared.verb()) {
            case "count" -> {
                return rows(prepared, batch -> count(batch, Long.parseLong(prepared.argument())));
            }
            case "copies" -> {
                return oneRow(prepared, List.of(Datum.ofWord(SqlType.INT8, 7)), Long.parseLong(prepared.argument()));
            }
            case "echo" -> {
                return oneRow(prepared, parameters, 1);
            }
            case "break" -> {
                return rows(prepared, batch -> {
                    throw new SqlException(SqlState.DIVISION_BY_ZERO, "division by zero");
                });
            }
            case "begin" -> status = TransactionStatus.IN_TRANSACTION;
            case "commit", "rollback" -> status = TransactionStatus.IDLE;
            case "conflict" -> commitFails = true;
            case "notice" -> listener.notice(Notice.of(prepared.argument()));
            case "deallocate" -> listener.preparedStatementsDropped();
            case "wait" -> {
                cancellations.acquireUninterruptibly();
                throw new SqlException(SqlState.QUERY_CANCELED, "canceled");
            }
            case "fail" ->
                throw new SqlException(SqlState.SYNTAX_ERROR, "bad\0word")
                        .withDetail("why")
                        .withHint("how")
                        .at(3);
            case "bug" -> throw new IllegalStateException("a planted fault");
            case "deep" -> throw new StackOverflowError();
            default -> {}
        }
        return new Result.Done(prepared.verb().toUpperCase(Locale.ROOT));
    }

    @Override
    public Optional<List<Field>> cursorColumns(String name) {
        return Optional.empty();
    }

    @Override
    public void sync() {
        calls.add("sync");
        if (commitFails) {
            commitFails = false;
            throw new SqlException(SqlState.SERIALIZATION_FAILURE, "conflict");
        }
    }

    @Override
    public void fail() {
        calls.add("fail");
        status = status == TransactionStatus.IDLE ? status : TransactionStatus.FAILED;
    }

    @Override
    public TransactionStatus transactionStatus() {
        return status;
    }

    @Override
    public long idleLimitMillis() {
        return 0;
    }

    @Override
    public ZoneId timeZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public boolean hasCommittedStatement() {
        return false;
    }

    @Override
    public void cancel() {
        cancellations.release();
    }

    @Override
    public void close() {
        calls.add("close");
    }

    private boolean count(Batch batch, long total) {
        while (rowsMade.get() < total && !batch.isFull()) {
            batch.column(0).appendLong(rowsMade.incrementAndGet());
            batch.endRow(1);
        }
        return !batch.isEmpty();
    }

    private Result oneRow(Prepared prepared, List<Datum> values, long weight) {
        return rows(prepared, batch -> {
            for (int i = 0; i < values.size(); i++) {
                values.get(i).appendTo(batch.column(i));
            }
            batch.endRow(weight);
            return rowsMade.getAndIncrement() == 0;
        });
    }

    private Result rows(Prepared prepared, Predicate<Batch> fill) {
        rowsMade.set(0);
        Workspace workspace = new Workspace(allocator);
        Batch batch = workspace.newBatch(Field.types(prepared.columns()));
        BatchCursor cursor = new BatchCursor() {
            @Override
            public Batch next() {
                batch.clear();
                return fill.test(batch) ? batch : null;
            }

            @Override
            public void close() {
                workspace.close();
            }
        };
        return new Result.Rows(cursor, "SELECT", true);
    }
}
