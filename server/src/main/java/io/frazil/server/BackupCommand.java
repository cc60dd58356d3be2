package io.frazil.server;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.StoppedFolder;
import io.frazil.engine.backup.BackupManifest;
import io.frazil.engine.backup.BackupPlace;
import io.frazil.iceberg.files.StoreFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "backup",
        description = "Copies a running or stopped server's data, as of one instant, to a new folder or to S3.",
        sortOptions = false)
final class BackupCommand implements Callable<Integer> {

    @Mixin
    private PlaceFlags place = new PlaceFlags();

    @Option(
            names = "--data-dir",
            paramLabel = "FOLDER",
            description = "The server's data folder (default: frazil-data). Without it, --http-port finds the server.")
    private @Nullable Path dataFolder;

    @Mixin
    private ServerFlags flags = new ServerFlags();

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        StoreFolder target = place.open();
        Path folder = findFolder();
        if (folder != null
                && target.path().filter(path -> isInside(path, folder)).isPresent()) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "a backup cannot be inside the data folder");
        }
        BackupManifest manifest = new BackupPlace(target).write(out -> writeImage(folder, out), Instant.now());
        command.commandLine()
                .getOut()
                .printf(
                        "backed up %s as of %s to %s (%,d bytes)%n",
                        folder == null ? "the server" : folder, manifest.takenAt(), target, manifest.bytes());
        return ExitCode.OK;
    }

    /** The data folder that the options mean, or null if they mean the server on the HTTP port. */
    private @Nullable Path findFolder() {
        if (dataFolder != null) {
            return StoppedFolder.isDataFolder(dataFolder) || !isGiven("--http-port") ? dataFolder : null;
        }
        if (isGiven("--http-port")) {
            return null;
        }
        if (StoppedFolder.isDataFolder(ServeCommand.DEFAULT_FOLDER)) {
            return ServeCommand.DEFAULT_FOLDER;
        }
        if (isGiven("--pg-port") || isGiven("--kafka-port")) {
            // Whatever is on the default HTTP port may well be another server.
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "cannot tell which server to back up")
                    .withHint("Give its --data-dir or its --http-port.");
        }
        return null;
    }

    /** Port 0 names no server. */
    private boolean isGiven(String port) {
        OptionSpec option = command.findOption(port);
        return !option.getValue().equals(0)
                && (command.commandLine().getParseResult().hasMatchedOption(option)
                        || Main.fromEnvironment(option) != null);
    }

    private void writeImage(@Nullable Path folder, OutputStream out) throws IOException {
        String password = System.getenv("FRAZIL_PASSWORD");
        if (folder == null) {
            flags.runningServer().writeImage(null, password, out);
            return;
        }
        try {
            new StoppedFolder(flags.engineOptions(folder)).writeImage(out);
        } catch (SqlException e) {
            if (e.state() != SqlState.OBJECT_IN_USE) {
                throw e;
            }
            RunningServer.of(folder).writeImage(folder, password, out);
        }
    }

    private static boolean isInside(Path path, Path folder) {
        return path.startsWith(folder.toAbsolutePath().normalize());
    }
}
