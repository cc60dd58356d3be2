package io.frazil.benchmarks.nexmark;

import java.util.List;
import java.util.Locale;

/** A pair of bars for each query, as SVG. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int LEFT = 48;
    private static final int TOP = 56;
    private static final int LONGEST_BAR = 600;
    private static final int BAR_HEIGHT = 11;
    private static final int ROW_HEIGHT = 30;
    private static final String FRAZIL = "#1769aa";
    private static final String FLINK = "#b0b6bd";

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(List<Scores.Score> scores) {
        Chart chart = new Chart();
        chart.draw(scores);
        return chart.svg.toString();
    }

    private void draw(List<Scores.Score> scores) {
        double fastest = scores.stream()
                .mapToDouble(score ->
                        Math.max(score.frazil().perCpuSecond(), score.flink().perCpuSecond()))
                .max()
                .orElse(1);
        svg.append(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11'>\n"
                        .formatted(WIDTH, TOP + scores.size() * ROW_HEIGHT));
        svg.append("<rect width='100%' height='100%' fill='white'/>\n");
        svg.append("<text x='%d' y='20' font-size='14'>Nexmark: thousands of events per CPU-second</text>\n"
                .formatted(LEFT));
        bar(LEFT, 30, BAR_HEIGHT, FRAZIL, "Frazil");
        bar(LEFT + 70, 30, BAR_HEIGHT, FLINK, "Flink");
        int top = TOP;
        for (Scores.Score score : scores) {
            double frazil = score.frazil().perCpuSecond();
            double flink = score.flink().perCpuSecond();
            text(12, top + BAR_HEIGHT + 4, score.query());
            String label = String.format(Locale.ROOT, "%,.0f (%.1fx)", frazil / 1000, score.ratio());
            bar(LEFT, top, (int) (LONGEST_BAR * frazil / fastest), FRAZIL, label);
            label = String.format(Locale.ROOT, "%,.0f", flink / 1000);
            bar(LEFT, top + BAR_HEIGHT + 1, (int) (LONGEST_BAR * flink / fastest), FLINK, label);
            top += ROW_HEIGHT;
        }
        svg.append("</svg>\n");
    }

    private void bar(int left, int top, int length, String color, String label) {
        svg.append("<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>\n"
                .formatted(left, top, length, BAR_HEIGHT, color));
        text(left + length + 5, top + BAR_HEIGHT - 2, label);
    }

    private void text(int left, int baseline, String text) {
        svg.append("<text x='%d' y='%d'>%s</text>\n".formatted(left, baseline, text));
    }
}
