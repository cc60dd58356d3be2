package io.frazil.engine.catalog;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What COMMENT ON has said. Immutable. */
public final class Comments {
    static final Comments NONE = new Comments(Map.of());

    /**
     * A schema, a relation, or a column of a relation.
     *
     * @param schema empty unless the subject is a schema
     * @param column the number that clients know a column by, or 0
     */
    public record Subject(String schema, long relation, int column) {
        public static Subject ofSchema(String schema) {
            return new Subject(schema, 0, 0);
        }

        public static Subject ofRelation(long relation, int column) {
            return new Subject("", relation, column);
        }

        public boolean isSchema() {
            return relation == 0;
        }
    }

    /** A comment or, if its text is empty, the removal of one. */
    public record Comment(Subject subject, String text) {}

    private final Map<Subject, String> texts;

    private Comments(Map<Subject, String> texts) {
        this.texts = texts;
    }

    public List<Comment> all() {
        return changeFrom(NONE);
    }

    /** The comment on a subject, which is empty if there is none. */
    String on(Subject subject) {
        return texts.getOrDefault(subject, "");
    }

    Comments with(List<Comment> changes) {
        if (changes.isEmpty()) {
            return this;
        }
        Map<Subject, String> changed = new LinkedHashMap<>(texts);
        changes.forEach(comment -> changed.put(comment.subject, comment.text));
        changed.values().removeIf(String::isEmpty);
        return new Comments(changed);
    }

    Comments retaining(Predicate<Subject> exists) {
        return with(texts.keySet().stream()
                .filter(exists.negate())
                .map(subject -> new Comment(subject, ""))
                .toList());
    }

    /** What {@link #with} must be given to make these of {@code earlier}. */
    List<Comment> changeFrom(Comments earlier) {
        List<Comment> changes = new ArrayList<>();
        earlier.texts.keySet().stream()
                .filter(subject -> !texts.containsKey(subject))
                .forEach(subject -> changes.add(new Comment(subject, "")));
        texts.forEach((subject, text) -> {
            if (!text.equals(earlier.texts.get(subject))) {
                changes.add(new Comment(subject, text));
            }
        });
        return changes;
    }
}
