package io.frazil.sqllogictest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The steps of an {@code .slt} file. */
public final class Script {
    private static final String RESULTS = "----";

    private final Path file;
    private final List<Step> steps;

    Script(Path file, List<Step> steps) {
        this.file = file;
        this.steps = steps;
    }

    public static Script read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        List<Step> steps = new ArrayList<>();
        for (int at = 0; at < lines.size(); ) {
            int start = at;
            while (at < lines.size()
                    && (lines.get(at).isBlank() || lines.get(at).startsWith("#"))) {
                at++;
            }
            int header = at;
            while (at < lines.size() && !lines.get(at).isBlank()) {
                at++;
            }
            if (header < at) {
                List<String> rest = lines.subList(header + 1, at);
                int results = rest.contains(RESULTS) ? rest.indexOf(RESULTS) : rest.size();
                steps.add(new Step(
                        header + 1,
                        lines.subList(start, header),
                        List.of(lines.get(header).strip().split(" +", -1)),
                        rest.subList(0, results),
                        rest.subList(Math.min(results + 1, rest.size()), rest.size())));
            }
        }
        return new Script(file, steps);
    }

    Path file() {
        return file;
    }

    List<Step> steps() {
        return steps;
    }

    void write() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Step step : steps) {
            lines.addAll(step.preamble());
            lines.add(step.wordsFrom(0));
            lines.addAll(step.body());
            if (!step.expected().isEmpty()) {
                lines.add(RESULTS);
                lines.addAll(step.expected());
            }
        }
        Files.write(file, lines);
    }
}
