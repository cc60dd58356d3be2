package io.frazil.peers.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/**
 * Runs one command for each line of its input, and answers each with the line {@code ok}. A failure is answered with
 * {@code failed:} and its root cause, and ends the process.
 *
 * <ul>
 *   <li>{@code reset} forgets all tables and settings.
 *   <li>{@code run STATEMENT} runs DDL or SET, or submits the job of an INSERT.
 *   <li>{@code start QUERY} submits a job that sends the result to a blackhole, and {@code await} waits for its end.
 *   <li>{@code collect QUERY} writes each change of the result to {@code changes.tsv}: its weight, then its values.
 * </ul>
 */
public final class FlinkShell {
    private static final Pattern SET = Pattern.compile("SET '(.+?)' = '(.*)'");

    private TableEnvironment tables = newEnvironment();
    private @Nullable TableResult job;

    private FlinkShell() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.out.println("failed: " + rootCause(failure));
            Runtime.getRuntime().halt(1);
        });
        FlinkShell shell = new FlinkShell();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            int space = line.indexOf(' ');
            shell.perform(line.substring(0, space), line.substring(space + 1));
            System.out.println("ok");
        }
        Runtime.getRuntime().halt(0);
    }

    private static Throwable rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null ? failure : rootCause(cause);
    }

    private static TableEnvironment newEnvironment() {
        return TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    }

    private void perform(String command, String sql) throws IOException, InterruptedException, ExecutionException {
        switch (command) {
            case "reset" -> {
                tables = newEnvironment();
                // Collecting one job's state is no part of the next job's cost.
                System.gc();
            }
            case "run" -> run(sql);
            case "start" ->
                job = tables.sqlQuery(sql)
                        .executeInsert(TableDescriptor.forConnector("blackhole").build());
            case "await" -> Objects.requireNonNull(job).await();
            case "collect" -> collect(sql);
            default -> throw new IllegalArgumentException("unknown command: " + command);
        }
    }

    private void run(String statement) {
        Matcher setting = SET.matcher(statement);
        if (setting.matches()) {
            tables.getConfig().set(setting.group(1), setting.group(2));
        } else {
            job = tables.executeSql(statement);
        }
    }

    private void collect(String query) throws IOException {
        // With checkpoints, Flink would hand over rows only as each completes.
        tables.getConfig().getConfiguration().removeKey("execution.checkpointing.interval");
        CloseableIterator<Row> changes = tables.executeSql(query).collect();
        try (Writer out = Files.newBufferedWriter(Path.of("changes.tsv"))) {
            while (changes.hasNext()) {
                Row row = changes.next();
                out.write(row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER ? "1" : "-1");
                for (int column = 0; column < row.getArity(); column++) {
                    out.write("\t" + row.getField(column));
                }
                out.write('\n');
            }
        }
    }
}
