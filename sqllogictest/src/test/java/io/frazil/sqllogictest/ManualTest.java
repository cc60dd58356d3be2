package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the manual as a reader would. The server's clock stands at 12:00. */
class ManualTest {
    private static final Path ROOT = Path.of("..");

    /** A block of code, and the result that is shown directly under it, if any. */
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```\n(?:```\n(.*?)^```\n)?");

    private static final Pattern RECORDS = Pattern.compile("(?s)kcat -P .* -t (\\S+) <<EOF\n(.*)EOF\n");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]*))?\\)");

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/tutorial.md"})
    void theSqlRunsInOrderAndGivesTheResultsShown(String page) throws Exception {
        List<MatchResult> blocks =
                BLOCK.matcher(Files.readString(ROOT.resolve(page))).results().toList();
        assertThat(blocks).anyMatch(block -> block.group(1).equals("sql"));
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client client = new Client(frazil.connect())) {
            client.run("SET statement_timeout = '1min'");
            for (MatchResult block : blocks) {
                if (block.group(1).equals("sql")) {
                    run(block.group(2), block.group(3), client);
                }
                for (MatchResult sent :
                        RECORDS.matcher(block.group(2)).results().toList()) {
                    String records = sent.group(2).replace("$(date -u +%FT%TZ)", "2026-06-01T12:00:00Z");
                    frazil.produce(sent.group(1), 0, records.lines().toList());
                }
            }
        }
    }

    /** Sends one statement at a time, as psql does. */
    private static void run(String script, String shown, Client client) throws SQLException {
        List<String> statements = Pattern.compile(";\\h*(--.*)?\n")
                .splitAsStream(script)
                .filter(statement -> !statement.isBlank())
                .toList();
        int unchecked = statements.size() - (shown == null ? 0 : 1);
        for (String statement : statements.subList(0, unchecked)) {
            client.run(statement);
        }
        if (shown != null) {
            List<String> rows = shown.lines()
                    .skip(2)
                    .map(row -> row.strip().replaceAll(" +", " "))
                    .toList();
            assertThat(client.rows(statements.get(unchecked))).as(script).isEqualTo(rows);
        }
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path folder : List.of(ROOT, ROOT.resolve("docs"), ROOT.resolve("sqllogictest"))) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path page :
                        files.filter(file -> file.toString().endsWith(".md")).toList()) {
                    for (MatchResult link : LINK.matcher(prose(page)).results().toList()) {
                        Path target = link.group(1).isEmpty() ? page : folder.resolve(link.group(1));
                        if (!Files.exists(target)
                                || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                            broken.add(page + ": " + link.group());
                        }
                    }
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return withoutBlocks(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return withoutBlocks(page).replaceAll("`[^`\n]*`", "");
    }

    private static String withoutBlocks(Path page) throws IOException {
        return BLOCK.matcher(Files.readString(page)).replaceAll("");
    }
}
