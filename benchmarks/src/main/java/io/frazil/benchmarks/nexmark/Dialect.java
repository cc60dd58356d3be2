package io.frazil.benchmarks.nexmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One system's SQL: the sections of {@code queries.sql} and of its own file. Each statement is one line. */
final class Dialect {
    private static final Pattern SECTION =
            Pattern.compile("^-- \\[(.+?)].*?$(.*?)(?=^-- \\[|\\z)", Pattern.MULTILINE | Pattern.DOTALL);
    private static final String WATERMARK_CLAUSE = ",\\s*WATERMARK FOR [^)]*";

    private final Map<String, List<String>> sections = new HashMap<>();

    Dialect(String file, Contestant.Watermarks watermarks) throws IOException {
        read("queries.sql");
        read(file);
        if (watermarks == Contestant.Watermarks.OMITTED) {
            sections.put(
                    "source",
                    section("source").stream()
                            .map(sql -> sql.replaceFirst(WATERMARK_CLAUSE, ""))
                            .toList());
        }
    }

    private void read(String file) throws IOException {
        Matcher section = SECTION.matcher(Resources.toString(Resources.getResource(Dialect.class, file), UTF_8));
        while (section.find()) {
            sections.put(
                    section.group(1),
                    Splitter.on(';')
                            .trimResults()
                            .omitEmptyStrings()
                            .splitToList(section.group(2).replace('\n', ' ')));
        }
    }

    /** The statements that must run before a query. */
    List<String> preparation(String query, Topic topic) {
        List<String> statements = new ArrayList<>(section("source"));
        statements.addAll(sections.getOrDefault("before " + query, List.of()));
        statements.replaceAll(statement -> statement
                .replace("${broker}", topic.broker())
                .replace("${topic}", topic.name())
                .replace("${partitions}", Integer.toString(topic.partitions())));
        return statements;
    }

    String query(String name) {
        return section(name).get(0);
    }

    /** The statements of a job that writes to a folder. The last one starts it. */
    List<String> job(String name, Path warehouse) {
        return section(name).stream()
                .map(statement -> statement.replace("${warehouse}", warehouse.toString()))
                .toList();
    }

    private List<String> section(String name) {
        List<String> statements = sections.get(name);
        if (statements == null) {
            throw new IllegalArgumentException("there is no query " + name);
        }
        return statements;
    }
}
