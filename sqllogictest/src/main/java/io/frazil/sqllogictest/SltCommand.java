package io.frazil.sqllogictest;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code sqllogictest/slt}. */
@Command(name = "slt", mixinStandardHelpOptions = true)
public final class SltCommand {
    private SltCommand() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new SltCommand()).execute(arguments));
    }

    @Command(description = "Runs each file against a new Frazil.")
    int check(@Parameters(arity = "1..*", paramLabel = "FILE") List<Path> files) throws IOException, SQLException {
        List<String> failures = new ArrayList<>();
        for (Path file : files) {
            try (Target frazil = new EmbeddedFrazil()) {
                failures.addAll(Runner.check(Script.read(file), frazil));
            }
        }
        failures.forEach(System.out::println);
        System.out.println(failures.size() + " steps failed in " + files.size() + " files");
        return failures.isEmpty() ? 0 : 1;
    }

    @Command(description = "Runs FOLDER/write.slt and keeps the data folder that it leaves, as FOLDER/folder.zip.")
    int keep(@Parameters(paramLabel = "FOLDER") Path folder) throws IOException, SQLException {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            List<String> failures = Runner.check(Script.read(folder.resolve("write.slt")), frazil);
            failures.forEach(System.out::println);
            if (!failures.isEmpty()) {
                return 1;
            }
            frazil.keep(folder.resolve("folder.zip"));
            return 0;
        }
    }

    @Command(description = "Rewrites each file to expect what PostgreSQL answers.")
    void record(@Parameters(arity = "1..*", paramLabel = "FILE") List<Path> files) throws IOException, SQLException {
        try (Postgres postgres = new Postgres()) {
            for (Path file : files) {
                try (Target database = postgres.newDatabase()) {
                    Runner.record(Script.read(file), database);
                }
            }
        }
    }
}
