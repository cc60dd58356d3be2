package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.name;

import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.TableElement;
import java.util.List;

/** Builds the changes of ALTER. */
final class AlterationBuilder extends SqlGrammarBaseVisitor<Alteration> {
    private final TreeBuilder tree;

    AlterationBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    @Override
    public Alteration visitRename(SqlGrammar.RenameContext context) {
        return new Alteration.Rename(name(context.name()));
    }

    @Override
    public Alteration visitRenameColumn(SqlGrammar.RenameColumnContext context) {
        return new Alteration.RenameColumn(name(context.name(0)), name(context.name(1)));
    }

    @Override
    public Alteration visitAddColumn(SqlGrammar.AddColumnContext context) {
        return new Alteration.AddColumn(
                new TableElementBuilder(tree).column(context.columnDefinition()), context.ifNotExists() != null);
    }

    @Override
    public Alteration visitAddConstraint(SqlGrammar.AddConstraintContext context) {
        return new Alteration.AddConstraint(new TableElementBuilder(tree)
                .constraint(Names.optionalText(context.name()), context.tableConstraint()));
    }

    @Override
    public Alteration visitDropConstraint(SqlGrammar.DropConstraintContext context) {
        return new Alteration.DropConstraint(name(context.name()), context.ifExists() != null);
    }

    @Override
    public Alteration visitDropColumn(SqlGrammar.DropColumnContext context) {
        return new Alteration.DropColumn(name(context.name()), context.ifExists() != null, context.CASCADE() != null);
    }

    @Override
    public Alteration visitChangeType(SqlGrammar.ChangeTypeContext context) {
        return new Alteration.ChangeType(name(context.name()), tree.type(context.type()));
    }

    @Override
    public Alteration visitChangeNotNull(SqlGrammar.ChangeNotNullContext context) {
        return new Alteration.ChangeNotNull(name(context.name()), context.SET() != null);
    }

    @Override
    public Alteration visitChangeDefault(SqlGrammar.ChangeDefaultContext context) {
        return new Alteration.ChangeDefault(
                name(context.name()), context.SET() == null ? null : tree.sourcedTerm(context.expression()));
    }

    @Override
    public Alteration visitAddIdentity(SqlGrammar.AddIdentityContext context) {
        return new Alteration.AddIdentity(
                name(context.name()),
                new TableElement.Identity(
                        context.ALWAYS() != null, TableElementBuilder.numbering(context.sequenceOption())));
    }

    @Override
    public Alteration visitOwnedBy(SqlGrammar.OwnedByContext context) {
        List<SqlGrammar.LabelContext> labels = context.label();
        if (labels.size() > 2) {
            throw Names.syntaxError(labels.get(2).getStart());
        }
        Name first = name(context.name());
        QualifiedName table = labels.size() == 1
                ? new QualifiedName(null, null, first.text(), first.position())
                : new QualifiedName(null, first.text(), name(labels.get(0)).text(), first.position());
        return new Alteration.OwnedBy(table, name(labels.get(labels.size() - 1)));
    }

    @Override
    public Alteration visitSetOptions(SqlGrammar.SetOptionsContext context) {
        return new Alteration.SetOptions(OptionBuilder.list(context.optionList()));
    }

    @Override
    public Alteration visitRollBackTable(SqlGrammar.RollBackTableContext context) {
        return new Alteration.RollBack(tree.term(context.value()));
    }

    @Override
    public Alteration visitRefreshSchema(SqlGrammar.RefreshSchemaContext context) {
        return new Alteration.RefreshSchema();
    }

    @Override
    public Alteration visitResetOptions(SqlGrammar.ResetOptionsContext context) {
        return new Alteration.ResetOptions(OptionBuilder.list(context.optionList()));
    }

    @Override
    public Alteration visitSetPaused(SqlGrammar.SetPausedContext context) {
        return new Alteration.SetPaused(context.PAUSE() != null);
    }
}
