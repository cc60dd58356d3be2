package io.frazil.functions.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.functions.SqlFunction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LibraryTest {
    private static final Path MANUAL = Path.of("..", "docs", "functions.md");
    private static final String REGENERATE =
            "mvn test -Dquick -pl functions -am -Dtest=LibraryTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";
    private static final String MARKER = "<!-- The rest is generated from the registry by: " + REGENERATE + " -->\n";

    @Test
    void manualListsTheRegistry() throws IOException {
        String written = Files.readString(MANUAL);
        String current = written.substring(0, written.indexOf(MARKER)) + MARKER + FunctionManual.tables();
        if (System.getProperty("regenerate") != null) {
            Files.writeString(MANUAL, current);
        }
        assertThat(Files.readString(MANUAL).equals(current))
                .withFailMessage("docs/functions.md is out of date. Run: %s", REGENERATE)
                .isTrue();
    }

    @Test
    void everyNameIsDocumented() {
        List<String> undocumented = Library.CHAPTERS.stream()
                .flatMap(chapter -> chapter.functions().stream())
                .filter(function -> !function.isInternal())
                .map(SqlFunction::name)
                .filter(name -> Library.registry().overloads(name).stream()
                        .allMatch(each -> each.doc().isEmpty()))
                .toList();
        assertThat(undocumented).isEmpty();
    }
}
