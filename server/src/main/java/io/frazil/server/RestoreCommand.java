package io.frazil.server;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Vault;
import io.frazil.engine.StoppedFolder;
import io.frazil.engine.backup.BackupPlace;
import io.frazil.engine.backup.Finding;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "restore",
        description = "Makes a data folder from a backup, and reconciles its sinks with what they have written since.",
        sortOptions = false)
final class RestoreCommand implements Callable<Integer> {

    @Mixin
    private PlaceFlags place = new PlaceFlags();

    @Option(names = "--data-dir", paramLabel = "FOLDER", description = "A new or empty folder (default: frazil-data).")
    private Path dataFolder = ServeCommand.DEFAULT_FOLDER;

    @Option(
            names = "--replace",
            description = "Takes a stopped server's folder: moves its database aside, and keeps its warehouse.")
    private boolean replaces;

    @Option(
            names = "--stop-sink",
            paramLabel = "NAME",
            description = "Stops a sink, and leaves its table or topic alone. May be repeated.")
    private Set<String> sinksToStop = new HashSet<>();

    @Mixin
    private ServerFlags flags = new ServerFlags();

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        BackupPlace backup = new BackupPlace(place.open());
        String takenAt = backup.manifest().takenAt();
        Vault vault = new Vault();
        System.setErr(new ConcealingLog(System.err, vault));
        List<Finding> findings;
        try {
            findings = new StoppedFolder(flags.engineOptions(dataFolder)).restore(backup, replaces, sinksToStop, vault);
        } catch (SqlException e) {
            throw new SqlException(e.state(), vault.concealment().apply(e.getMessage()), e).withHint(e.hint());
        }
        PrintWriter out = command.commandLine().getOut();
        for (Finding finding : findings) {
            out.println((finding.needsAttention() ? "warning: " : "")
                    + vault.concealment().apply(finding.text()));
        }
        out.printf("restored the backup of %s to %s%n", takenAt, dataFolder);
        return ExitCode.OK;
    }
}
