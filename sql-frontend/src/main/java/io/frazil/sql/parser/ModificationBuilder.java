package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;

import io.frazil.core.error.SqlException;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.SelectItem;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.With;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds INSERT, UPDATE and DELETE, and tells them from the queries with which they share WITH. */
final class ModificationBuilder {
    private final TreeBuilder tree;

    ModificationBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    /** A whole statement, which may be a SELECT INTO. */
    Statement topLevel(SqlGrammar.ManipulationContext context) {
        Statement statement = manipulation(context);
        SqlGrammar.SelectContext select = SelectBuilder.leading(context);
        if (select == null || select.into == null) {
            return statement;
        }
        return new Definition.CreateTableAs(
                Names.qualified(select.into),
                false,
                DefinitionBuilder.lifetime(select.temporary(), null),
                List.of(),
                (Query) statement,
                true);
    }

    Statement manipulation(SqlGrammar.ManipulationContext context) {
        if (context.queryTail() != null) {
            return tree.queries().query(context.with(), context.queryTail());
        }
        tree.descend(1, context);
        With with = tree.queries().with(context.with());
        tree.ascend(1);
        if (context.insert() != null) {
            return insert(with, context.insert());
        }
        return context.update() != null ? update(with, context.update()) : delete(with, context.delete());
    }

    private Statement insert(With with, SqlGrammar.InsertContext context) {
        return new Modification.Insert(
                with,
                target(context.qualifiedName(), context.name()),
                Names.names(context.nameList()),
                context.query() == null ? null : tree.query(context.query()),
                context.onConflict() == null ? null : onConflict(context.onConflict()),
                returning(context.returning()));
    }

    private Modification.OnConflict onConflict(SqlGrammar.OnConflictContext context) {
        if (context.arbiter != null) {
            throw SqlException.unsupported("a partial index in ON CONFLICT").at(position(context.arbiter));
        }
        return new Modification.OnConflict(
                Names.names(context.nameList()),
                Names.optionalName(context.name()),
                context.assignments() == null ? List.of() : assignments(context.assignments()),
                tree.where(context.condition),
                position(context));
    }

    private Statement update(With with, SqlGrammar.UpdateContext context) {
        return new Modification.Update(
                with,
                target(context.relation().qualifiedName(), context.name()),
                assignments(context.assignments()),
                new FromBuilder(tree).items(context.fromItems()),
                tree.where(context.where()),
                returning(context.returning()));
    }

    private Statement delete(With with, SqlGrammar.DeleteContext context) {
        return new Modification.Delete(
                with,
                target(context.relation().qualifiedName(), context.name()),
                new FromBuilder(tree).items(context.fromItems()),
                tree.where(context.where()),
                returning(context.returning()));
    }

    private static Modification.Target target(
            SqlGrammar.QualifiedNameContext table, SqlGrammar.@Nullable NameContext alias) {
        return new Modification.Target(Names.qualified(table), Names.optionalName(alias));
    }

    private List<Modification.Assignment> assignments(SqlGrammar.AssignmentsContext context) {
        return context.assignment().stream().map(this::assignment).toList();
    }

    private Modification.Assignment assignment(SqlGrammar.AssignmentContext context) {
        boolean rowwise = context.nameList() != null;
        return new Modification.Assignment(
                rowwise ? Names.names(context.nameList()) : List.of(Names.name(context.name())),
                rowwise,
                !context.selector().isEmpty(),
                tree.term(context.expression()));
    }

    private List<SelectItem> returning(SqlGrammar.@Nullable ReturningContext context) {
        return context == null ? List.of() : new SelectBuilder(tree).items(context.selectItems());
    }
}
