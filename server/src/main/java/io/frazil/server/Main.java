package io.frazil.server;

import io.frazil.core.error.SqlException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** {@code bin/frazil}. */
@Command(
        name = "frazil",
        description = "A streaming SQL database: Kafka in, live views over psql, history in Iceberg.",
        footer = "%nEvery option has a variable: --pg-port is FRAZIL_PG_PORT, and so on.",
        subcommands = {
            ServeCommand.class,
            DemoCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            RehearseCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setDefaultValueProvider(Main::fromEnvironment)
                .setParameterExceptionHandler((mistake, given) -> explain(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, command.getErr()))
                .execute(arguments));
    }

    static @Nullable String fromEnvironment(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option) || option.usageHelp() || option.versionHelp()) {
            return null;
        }
        String name = option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
        String value = System.getenv("FRAZIL_" + name);
        return value == null || value.isBlank() ? null : value.strip();
    }

    /** Names the mistake, and what may have been meant. */
    private static int explain(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        PrintWriter out = command.getErr();
        if (mistake instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            String kind = word.startsWith("-") ? "option" : command.getParent() == null ? "command" : "argument";
            out.println("frazil: unknown " + kind + " '" + word + "'");
            unmatched.printSuggestions(out);
        } else {
            out.println("frazil: " + mistake.getMessage());
        }
        if (command.getParent() == null) {
            command.usage(out);
        } else {
            out.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static int report(Exception failure, PrintWriter out) throws Exception {
        if (failure instanceof SqlException known) {
            out.println("frazil: " + known.getMessage());
            if (known.hint() != null) {
                out.println(known.hint());
            }
        } else if (failure instanceof UncheckedIOException) {
            out.println("frazil: " + failure.getCause());
        } else if (failure instanceof IOException) {
            out.println("frazil: " + failure);
        } else {
            throw failure;
        }
        return CommandLine.ExitCode.SOFTWARE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Frazil " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
