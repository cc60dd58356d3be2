package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that describes the catalog or a plan. */
public sealed interface Inspection extends Statement {
    /** SHOW TABLES and its like, with an optional FROM schema. */
    record ShowObjects(ObjectKind kind, @Nullable Name schema) implements Inspection {}

    /** SHOW CREATE. */
    record ShowCreate(ObjectKind kind, QualifiedName name) implements Inspection {}

    /** DESCRIBE, or SHOW COLUMNS FROM. */
    record Describe(QualifiedName name) implements Inspection {}

    /** EXPLAIN. The words ANALYZE and VERBOSE arrive as options. */
    record Explain(Statement statement, List<Option> options) implements Inspection {}

    /** EXPLAIN MATERIALIZED VIEW name, and its like: the plan that an existing relation runs. */
    record ExplainObject(ObjectKind kind, QualifiedName name, List<Option> options) implements Inspection {}
}
