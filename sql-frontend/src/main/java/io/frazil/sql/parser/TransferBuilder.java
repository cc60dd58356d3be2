package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;
import static io.frazil.sql.parser.Names.qualified;

import io.frazil.core.error.SqlException;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Transfer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds COPY, SUBSCRIBE and the statements of cursors. */
final class TransferBuilder extends SqlGrammarBaseVisitor<Transfer> {
    private final TreeBuilder tree;

    TransferBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    @Override
    public Transfer visitCopyTable(SqlGrammar.CopyTableContext context) {
        QualifiedName table = qualified(context.qualifiedName());
        List<Name> columns = Names.names(context.nameList());
        return new Transfer.CopyTo(
                QueryBuilder.reading(table, columns),
                columns.isEmpty() ? table : null,
                file(context.copyEnd()),
                options(context.copyOptions()));
    }

    @Override
    public Transfer visitCopyFrom(SqlGrammar.CopyFromContext context) {
        List<Option> options = new ArrayList<>(options(context.copyOptions()));
        if (context.BINARY() != null) {
            options.add(new Option("format", "binary", false, position(context)));
        }
        return new Transfer.CopyFrom(
                qualified(context.qualifiedName()),
                Names.names(context.nameList()),
                file(context.copyEnd()),
                options,
                tree.where(context.where()));
    }

    private static @Nullable String file(SqlGrammar.CopyEndContext context) {
        if (context.PROGRAM() != null) {
            throw SqlException.unsupported("COPY with a program on the server")
                    .withHint("Use STDIN or STDOUT, or \\copy in psql.")
                    .at(position(context));
        }
        return Names.optionalText(context.STRING());
    }

    @Override
    public Transfer visitCopyQuery(SqlGrammar.CopyQueryContext context) {
        return new Transfer.CopyTo(
                context.subscribe() == null
                        ? tree.manipulation(context.manipulation())
                        : visitSubscribe(context.subscribe()),
                null,
                file(context.copyEnd()),
                options(context.copyOptions()));
    }

    private static List<Option> options(SqlGrammar.CopyOptionsContext context) {
        return context.optionList() != null
                ? OptionBuilder.list(context.optionList())
                : context.oldCopyOption().stream()
                        .map(TransferBuilder::oldOption)
                        .toList();
    }

    private static Option oldOption(SqlGrammar.OldCopyOptionContext context) {
        String word = context.getStart().getText();
        if (context.STRING() != null) {
            return new Option(word, context.STRING().getText(), false, position(context));
        }
        if (context.FORCE() != null) {
            String key =
                    context.QUOTE() != null ? "force_quote" : context.NOT() != null ? "force_not_null" : "force_null";
            List<String> names =
                    context.name().stream().map(name -> name.getText()).toList();
            return new Option(key, names.isEmpty() ? "*" : String.join(",", names), false, position(context));
        }
        return context.HEADER() != null || context.FREEZE() != null
                ? OptionBuilder.flag(word, context.getStart())
                : new Option("format", word, false, position(context));
    }

    @Override
    public Transfer visitSubscribe(SqlGrammar.SubscribeContext context) {
        return new Transfer.Subscribe(
                qualified(context.qualifiedName()),
                context.WHOLE_NUMBER() == null ? null : Names.count(context.WHOLE_NUMBER()),
                OptionBuilder.with(context.withOptions()));
    }

    @Override
    public Transfer visitDeclareCursor(SqlGrammar.DeclareCursorContext context) {
        return new Transfer.DeclareCursor(
                context.name().getText(),
                context.subscribe() == null ? tree.query(context.query()) : visitSubscribe(context.subscribe()),
                !context.BINARY().isEmpty(),
                context.SCROLL().size() > context.NO().size(),
                context.WITH() != null);
    }

    @Override
    public Transfer visitFetch(SqlGrammar.FetchContext context) {
        long count = context.WHOLE_NUMBER() == null ? 1 : Names.count(context.WHOLE_NUMBER());
        return new Transfer.Fetch(
                context.name().getText(),
                context.ALL() == null ? count : Long.MAX_VALUE,
                context.MOVE() != null,
                OptionBuilder.with(context.withOptions()));
    }

    @Override
    public Transfer visitCloseCursor(SqlGrammar.CloseCursorContext context) {
        return new Transfer.CloseCursor(Names.optionalText(context.name()));
    }
}
