package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.qualified;

import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.Inspection;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.SessionCommand;
import io.frazil.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the statements that set, prepare, show and explain things, and those of maintenance, such as TRUNCATE. */
final class CommandBuilder extends SqlGrammarBaseVisitor<Statement> {
    private final TreeBuilder tree;

    CommandBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    @Override
    public Statement visitMaintenance(SqlGrammar.MaintenanceContext context) {
        if (context.CHECKPOINT() != null) {
            return new Statement.Checkpoint();
        }
        if (context.REPLAY() != null) {
            return new Statement.Replay(qualified(context.replayed));
        }
        if (context.REFRESH() != null) {
            return context.withData() != null && context.withData().NO() != null
                    ? new Statement.Unsupported("a materialized view WITH NO DATA")
                    : new Statement.Refresh(qualified(context.refreshed));
        }
        if (context.FLUSH() != null) {
            return new Statement.Flush();
        }
        if (context.TRUNCATE() == null) {
            return new Statement.Vacuum(
                    context.VACUUM() == null ? "ANALYZE" : "VACUUM",
                    context.qualifiedName().stream().map(Names::qualified).toList());
        }
        return new Statement.Truncate(
                context.relation().stream()
                        .map(relation -> qualified(relation.qualifiedName()))
                        .toList(),
                context.RESTART() != null,
                context.CASCADE() != null);
    }

    @Override
    public Statement visitSetSetting(SqlGrammar.SetSettingContext context) {
        List<String> values =
                context.settingValue().stream().map(ParserRuleContext::getText).toList();
        if (context.INTERVAL() != null) {
            values = List.of("INTERVAL '" + context.STRING().getText() + "'");
        } else if (context.specialSetting() != null && context.getStop().getType() == SqlGrammar.LOCAL) {
            values = List.of();
        }
        String name = settingName(context.dottedName() == null ? context.specialSetting() : context.dottedName());
        return new SessionCommand.SetSetting(name, values, context.LOCAL() != null);
    }

    @Override
    public Statement visitResetSetting(SqlGrammar.ResetSettingContext context) {
        return new SessionCommand.ResetSetting(optionalSettingName(context.settingName()));
    }

    @Override
    public Statement visitShowSetting(SqlGrammar.ShowSettingContext context) {
        return new SessionCommand.ShowSetting(optionalSettingName(context.settingName()));
    }

    private static @Nullable String optionalSettingName(SqlGrammar.@Nullable SettingNameContext context) {
        return context == null ? null : settingName(context);
    }

    private static String settingName(ParserRuleContext context) {
        String words = context.getText().toLowerCase(Locale.ROOT);
        if (!(context.getChild(0) instanceof TerminalNode keyword)) {
            return words;
        }
        return switch (keyword.getSymbol().getType()) {
            case SqlGrammar.TIME -> "timezone";
            case SqlGrammar.SCHEMA -> "search_path";
            case SqlGrammar.NAMES -> "client_encoding";
            case SqlGrammar.TRANSACTION -> "transaction_isolation";
            case SqlGrammar.SESSION -> "session_authorization";
            default -> words;
        };
    }

    @Override
    public Statement visitPrepare(SqlGrammar.PrepareContext context) {
        return new SessionCommand.Prepare(
                context.name().getText(),
                context.type().stream().map(tree::type).toList(),
                tree.sourced(tree.manipulation(context.manipulation()), context.manipulation()));
    }

    @Override
    public Statement visitExecute(SqlGrammar.ExecuteContext context) {
        return new SessionCommand.Execute(context.name().getText(), tree.terms(context.expressions()));
    }

    @Override
    public Statement visitDeallocate(SqlGrammar.DeallocateContext context) {
        return new SessionCommand.Deallocate(Names.optionalText(context.name()));
    }

    @Override
    public Statement visitUnlisten(SqlGrammar.UnlistenContext context) {
        return new SessionCommand.Unlisten();
    }

    @Override
    public Statement visitDiscard(SqlGrammar.DiscardContext context) {
        return new SessionCommand.Discard(
                switch (context.getStop().getType()) {
                    case SqlGrammar.ALL -> SessionCommand.Discarded.ALL;
                    case SqlGrammar.PLANS -> SessionCommand.Discarded.PLANS;
                    case SqlGrammar.SEQUENCES -> SessionCommand.Discarded.SEQUENCES;
                    default -> SessionCommand.Discarded.TEMP;
                });
    }

    @Override
    public Statement visitShowObjects(SqlGrammar.ShowObjectsContext context) {
        ObjectKind kind =
                switch (((TerminalNode) context.getChild(1)).getSymbol().getType()) {
                    case SqlGrammar.TABLES -> ObjectKind.TABLE;
                    case SqlGrammar.SOURCES -> ObjectKind.SOURCE;
                    case SqlGrammar.MATERIALIZED -> ObjectKind.MATERIALIZED_VIEW;
                    case SqlGrammar.VIEWS -> ObjectKind.VIEW;
                    case SqlGrammar.SINKS -> ObjectKind.SINK;
                    case SqlGrammar.SCHEMAS -> ObjectKind.SCHEMA;
                    case SqlGrammar.INDEXES -> ObjectKind.INDEX;
                    case SqlGrammar.TOPICS -> ObjectKind.TOPIC;
                    default -> ObjectKind.SECRET;
                };
        return new Inspection.ShowObjects(kind, Names.optionalName(context.name()));
    }

    @Override
    public Statement visitShowCreate(SqlGrammar.ShowCreateContext context) {
        return new Inspection.ShowCreate(
                DefinitionBuilder.kind(context.objectKind()), qualified(context.qualifiedName()));
    }

    @Override
    public Statement visitDescribe(SqlGrammar.DescribeContext context) {
        return new Inspection.Describe(qualified(context.qualifiedName()));
    }

    @Override
    public Statement visitExplain(SqlGrammar.ExplainContext context) {
        List<Option> options = new ArrayList<>(OptionBuilder.list(context.optionList()));
        if (context.ANALYZE() != null || context.ANALYSE() != null) {
            options.add(OptionBuilder.flag("analyze", ((TerminalNode) context.getChild(1)).getSymbol()));
        }
        if (context.VERBOSE() != null) {
            options.add(OptionBuilder.flag("verbose", context.VERBOSE().getSymbol()));
        }
        SqlGrammar.ExplainedContext subject = context.explained();
        if (subject.qualifiedName() == null) {
            return new Inspection.Explain(explained(subject), options);
        }
        ObjectKind view = subject.MATERIALIZED() == null ? ObjectKind.VIEW : ObjectKind.MATERIALIZED_VIEW;
        return new Inspection.ExplainObject(
                subject.SINK() == null ? view : ObjectKind.SINK, qualified(subject.qualifiedName()), options);
    }

    private Statement explained(SqlGrammar.ExplainedContext context) {
        if (context.manipulation() != null) {
            return tree.manipulation(context.manipulation());
        }
        return context.definition() != null
                ? context.definition().accept(new DefinitionBuilder(tree))
                : new SessionCommand.Execute(context.name().getText(), tree.terms(context.expressions()));
    }
}
