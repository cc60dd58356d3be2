package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes the catalog. */
public sealed interface Definition extends Statement {
    /** CREATE TABLE with a list of columns. */
    record CreateTable(
            QualifiedName name,
            boolean ifNotExists,
            Lifetime lifetime,
            List<TableElement> elements,
            boolean appendOnly,
            Connection connection,
            @Nullable Upstream upstream)
            implements Definition {}

    /** {@code FROM source TABLE 'name'}: the table of another database that a new one follows. */
    record Upstream(QualifiedName source, String table) {}

    /** How long a table lasts: until it is dropped, or at most for its session or its transaction. */
    enum Lifetime {
        PERMANENT,
        SESSION,
        TRANSACTION
    }

    /** CREATE SOURCE. */
    record CreateSource(QualifiedName name, boolean ifNotExists, List<TableElement> elements, Connection connection)
            implements Definition {}

    /**
     * CREATE TABLE AS, and SELECT INTO.
     *
     * @param columns new names for the leading columns of the query
     */
    record CreateTableAs(
            QualifiedName name,
            boolean ifNotExists,
            Lifetime lifetime,
            List<Name> columns,
            Query query,
            boolean withData)
            implements Definition {}

    /** CREATE VIEW. */
    record CreateView(
            QualifiedName name,
            boolean orReplace,
            boolean ifNotExists,
            boolean temporary,
            List<Name> columns,
            Sourced<Query> query)
            implements Definition {}

    /** CREATE MATERIALIZED VIEW. */
    record CreateMaterializedView(
            QualifiedName name,
            boolean orReplace,
            boolean ifNotExists,
            List<Name> columns,
            List<Option> options,
            Sourced<Query> query,
            boolean emitOnWindowClose,
            boolean withData)
            implements Definition {}

    /** CREATE SINK. {@code FROM relation} arrives as the query {@code TABLE relation}. */
    record CreateSink(
            QualifiedName name,
            boolean ifNotExists,
            Sourced<Query> query,
            boolean emitOnWindowClose,
            List<Option> options,
            @Nullable Format format)
            implements Definition {}

    /** CREATE SEQUENCE. */
    record CreateSequence(
            QualifiedName name,
            boolean ifNotExists,
            @Nullable TypeName type,
            TableElement.Numbering numbering) implements Definition {}

    /** CREATE SCHEMA. */
    record CreateSchema(Name name, boolean ifNotExists) implements Definition {}

    /** CREATE INDEX. */
    record CreateIndex(
            @Nullable Name name,
            boolean ifNotExists,
            boolean unique,
            QualifiedName relation,
            List<SortItem> keys,
            List<Name> included,
            @Nullable Term where)
            implements Definition {}

    /** CREATE TOPIC. */
    record CreateTopic(Name name, boolean ifNotExists, List<Option> options) implements Definition {}

    /**
     * COMMENT ON an object, or on a column of the relation {@code name}, whatever its kind.
     *
     * @param text empty to remove the comment
     */
    record Comment(
            ObjectKind kind, QualifiedName name, @Nullable String column, String text) implements Definition {}

    /** DROP. */
    record Drop(ObjectKind kind, List<QualifiedName> names, boolean ifExists, boolean cascade) implements Definition {}

    /** ALTER. */
    record Alter(ObjectKind kind, QualifiedName name, boolean ifExists, List<Alteration> alterations)
            implements Definition {}

    /** The clauses that tie a source or table to a stream. All are empty for an ordinary table. */
    record Connection(
            List<Include> includes,
            List<Option> options,
            @Nullable Format format) {}

    /**
     * {@code INCLUDE part ['header'] [type] [AS alias]}.
     *
     * @param part in lower case, such as {@code offset}
     */
    record Include(
            Name part,
            @Nullable String header,
            @Nullable TypeName type,
            @Nullable Name alias) {}

    /** {@code FORMAT format ENCODE encoding (options)}, with both words in lower case. */
    record Format(String format, String encoding, List<Option> options) {}
}
