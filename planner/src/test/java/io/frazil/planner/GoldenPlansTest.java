package io.frazil.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.error.SqlException;
import io.frazil.planner.explain.Explain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Compares the plans in {@code plans.txt} with the planner's. To write that file anew, and then review its diff, run
 * {@code mvn test -pl planner -am -Dtest=GoldenPlansTest -Dsurefire.failIfNoSpecifiedTests=false -Dgolden.write}.
 */
class GoldenPlansTest {
    private static final Path FILE = Path.of("src/test/resources/plans.txt");
    private static final String VIEW = "view: ";
    private static final String QUERY = "query: ";
    private static final String INDENT = "    ";

    private final Shop shop = new Shop();

    @Test
    void plansAreAsRecorded() throws IOException {
        List<String> recorded = Files.readAllLines(FILE);
        List<String> planned = new ArrayList<>();
        for (String line : recorded) {
            if (!line.startsWith(INDENT)) {
                planned.add(line);
                explain(line).forEach(text -> planned.add(INDENT + text));
            }
        }
        if (System.getProperty("golden.write") != null) {
            Files.write(FILE, planned);
        } else {
            assertThat(String.join("\n", planned)).isEqualTo(String.join("\n", recorded));
        }
    }

    private List<String> explain(String line) {
        try {
            if (line.startsWith(VIEW)) {
                return Explain.view(shop.view(line.substring(VIEW.length())), shop::byId);
            }
            return line.startsWith(QUERY)
                    ? Explain.query(shop.adHoc(line.substring(QUERY.length())), shop::byId, null)
                    : List.of();
        } catch (SqlException refusal) {
            return List.of(refusal.state() + ": " + refusal.getMessage());
        }
    }
}
