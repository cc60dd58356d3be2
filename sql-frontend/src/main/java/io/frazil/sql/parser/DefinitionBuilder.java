package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.name;
import static io.frazil.sql.parser.Names.names;
import static io.frazil.sql.parser.Names.position;
import static io.frazil.sql.parser.Names.qualified;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.TableElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Builds CREATE, DROP and ALTER. */
final class DefinitionBuilder extends SqlGrammarBaseVisitor<Definition> {
    private final TreeBuilder tree;

    DefinitionBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    static ObjectKind kind(SqlGrammar.ObjectKindContext context) {
        return context.MATERIALIZED() != null
                ? ObjectKind.MATERIALIZED_VIEW
                : ObjectKind.valueOf(context.getText().toUpperCase(Locale.ROOT));
    }

    @Override
    public Definition visitCreateTable(SqlGrammar.CreateTableContext context) {
        if (context.conflictPolicy() != null) {
            throw SqlException.unsupported("ON CONFLICT in CREATE TABLE")
                    .withHint("A record replaces the row with its key. INSERT has an ON CONFLICT clause of its own.")
                    .at(position(context.conflictPolicy()));
        }
        return new Definition.CreateTable(
                qualified(context.qualifiedName()),
                context.ifNotExists() != null,
                lifetime(context.temporary(), context.onCommit()),
                new TableElementBuilder(tree).elements(context.tableElements()),
                context.APPEND() != null,
                connection(context.connection()),
                upstream(context.upstream()));
    }

    @Override
    public Definition visitCreateTableOfSchema(SqlGrammar.CreateTableOfSchemaContext context) {
        return new Definition.CreateTable(
                qualified(context.qualifiedName()),
                context.ifNotExists() != null,
                lifetime(context.temporary(), null),
                List.of(),
                context.APPEND() != null,
                connection(context.include(), context.withOptions(), context.format()),
                null);
    }

    private static Definition.@Nullable Upstream upstream(SqlGrammar.@Nullable UpstreamContext context) {
        return context == null
                ? null
                : new Definition.Upstream(
                        qualified(context.qualifiedName()), context.STRING().getText());
    }

    @Override
    public Definition visitCreateTableAs(SqlGrammar.CreateTableAsContext context) {
        return new Definition.CreateTableAs(
                qualified(context.qualifiedName()),
                context.ifNotExists() != null,
                lifetime(context.temporary(), context.onCommit()),
                names(context.nameList()),
                tree.query(context.query()),
                withData(context.withData()));
    }

    @Override
    public Definition visitCreateSource(SqlGrammar.CreateSourceContext context) {
        return new Definition.CreateSource(
                qualified(context.qualifiedName()),
                context.ifNotExists() != null,
                new TableElementBuilder(tree).elements(context.tableElements()),
                connection(context.connection()));
    }

    @Override
    public Definition visitCreateView(SqlGrammar.CreateViewContext context) {
        return new Definition.CreateView(
                qualified(context.qualifiedName()),
                context.orReplace() != null,
                context.ifNotExists() != null,
                context.temporary() != null,
                names(context.nameList()),
                query(context.query()));
    }

    @Override
    public Definition visitCreateMaterializedView(SqlGrammar.CreateMaterializedViewContext context) {
        return new Definition.CreateMaterializedView(
                qualified(context.qualifiedName()),
                context.orReplace() != null,
                context.ifNotExists() != null,
                names(context.nameList()),
                OptionBuilder.with(context.withOptions()),
                query(context.query()),
                context.emit() != null,
                withData(context.withData()));
    }

    @Override
    public Definition visitCreateSink(SqlGrammar.CreateSinkContext context) {
        Sourced<Query> query;
        if (context.from == null) {
            query = query(context.query());
        } else {
            Sourced<Query> relation =
                    tree.sourced(QueryBuilder.reading(qualified(context.from), List.of()), context.from);
            query = new Sourced<>(relation.tree(), "TABLE " + relation.text());
        }
        return new Definition.CreateSink(
                qualified(context.sink),
                context.ifNotExists() != null,
                query,
                context.emit() != null,
                OptionBuilder.with(context.withOptions()),
                format(context.format()));
    }

    @Override
    public Definition visitCreateSchema(SqlGrammar.CreateSchemaContext context) {
        return new Definition.CreateSchema(name(context.name()), context.ifNotExists() != null);
    }

    @Override
    public Definition visitCreateSequence(SqlGrammar.CreateSequenceContext context) {
        TableElement.Numbering numbering = TableElementBuilder.numbering(context.sequenceOption());
        if (context.temporary() != null || numbering.name() != null) {
            throw SqlException.unsupported(context.temporary() != null ? "a temporary sequence" : "SEQUENCE NAME here");
        }
        return new Definition.CreateSequence(
                qualified(context.qualifiedName()),
                context.ifNotExists() != null,
                context.type() == null ? null : tree.type(context.type()),
                numbering);
    }

    @Override
    public Definition visitCreateIndex(SqlGrammar.CreateIndexContext context) {
        if (context.method != null && !context.method.getText().equals("btree")) {
            throw SqlException.unsupported("index method \"" + context.method.getText() + "\"")
                    .at(position(context.method));
        }
        return new Definition.CreateIndex(
                Names.optionalName(context.index),
                context.ifNotExists() != null,
                context.UNIQUE() != null,
                qualified(context.relation().qualifiedName()),
                context.sortItem().stream().map(tree.queries()::sortItem).toList(),
                names(context.nameList()),
                tree.where(context.where()));
    }

    @Override
    public Definition visitCreateTopic(SqlGrammar.CreateTopicContext context) {
        return new Definition.CreateTopic(
                name(context.name()), context.ifNotExists() != null, OptionBuilder.with(context.withOptions()));
    }

    @Override
    public Definition visitComment(SqlGrammar.CommentContext context) {
        String text = context.STRING() == null ? "" : context.STRING().getText();
        if (context.COLUMN() == null) {
            return new Definition.Comment(
                    kind(context.objectKind()), Names.qualified(context.qualifiedName()), null, text);
        }
        List<String> parts = new ArrayList<>(List.of(context.name().getText()));
        context.label().forEach(label -> parts.add(label.getText()));
        String column = parts.remove(parts.size() - 1);
        return new Definition.Comment(ObjectKind.TABLE, Names.qualified(parts, context.name()), column, text);
    }

    @Override
    public Definition visitDrop(SqlGrammar.DropContext context) {
        return new Definition.Drop(
                kind(context.objectKind()),
                context.qualifiedNames().qualifiedName().stream()
                        .map(Names::qualified)
                        .toList(),
                context.ifExists() != null,
                context.CASCADE() != null);
    }

    @Override
    public Definition visitAlter(SqlGrammar.AlterContext context) {
        AlterationBuilder alterations = new AlterationBuilder(tree);
        return new Definition.Alter(
                kind(context.objectKind()),
                qualified(context.relation().qualifiedName()),
                context.ifExists() != null,
                context.alteration().stream().map(alterations::visit).toList());
    }

    private Sourced<Query> query(SqlGrammar.QueryContext context) {
        return tree.sourced(tree.query(context), context);
    }

    static Definition.Lifetime lifetime(
            SqlGrammar.@Nullable TemporaryContext temporary, SqlGrammar.@Nullable OnCommitContext onCommit) {
        if (onCommit == null) {
            return temporary == null ? Definition.Lifetime.PERMANENT : Definition.Lifetime.SESSION;
        }
        if (temporary == null) {
            throw new SqlException(SqlState.INVALID_TABLE_DEFINITION, "ON COMMIT can only be used on temporary tables");
        }
        if (onCommit.DELETE() != null) {
            throw SqlException.unsupported("ON COMMIT DELETE ROWS").at(position(onCommit));
        }
        return onCommit.DROP() == null ? Definition.Lifetime.SESSION : Definition.Lifetime.TRANSACTION;
    }

    private static boolean withData(SqlGrammar.@Nullable WithDataContext context) {
        return context == null || context.NO() == null;
    }

    private static Definition.Connection connection(SqlGrammar.ConnectionContext context) {
        return connection(context.include(), context.withOptions(), context.format());
    }

    private static Definition.Connection connection(
            List<SqlGrammar.IncludeContext> includes,
            SqlGrammar.@Nullable WithOptionsContext options,
            SqlGrammar.@Nullable FormatContext format) {
        return new Definition.Connection(
                includes.stream()
                        .map(include -> new Definition.Include(
                                name(include.part),
                                Names.optionalText(include.STRING()),
                                include.type() == null ? null : TypeNameBuilder.type(include.type()),
                                Names.optionalName(include.name())))
                        .toList(),
                OptionBuilder.with(options),
                format(format));
    }

    private static Definition.@Nullable Format format(SqlGrammar.@Nullable FormatContext context) {
        if (context != null && context.keyEncode() != null) {
            throw SqlException.unsupported("KEY ENCODE")
                    .withHint("A key is in the encoding of its value.")
                    .at(position(context.keyEncode()));
        }
        return context == null
                ? null
                : new Definition.Format(
                        context.label(0).getText().toLowerCase(Locale.ROOT),
                        context.label(1).getText().toLowerCase(Locale.ROOT),
                        OptionBuilder.list(context.optionList()));
    }
}
