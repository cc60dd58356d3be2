package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;

import io.frazil.core.error.SqlException;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.FromItem.JoinKind;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the items of FROM. */
final class FromBuilder extends SqlGrammarBaseVisitor<FromItem> {
    /** Joins nest to the left, so each one makes the tree deeper. */
    private static final int JOIN_LEVELS = 4;

    private final TreeBuilder tree;

    FromBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    List<FromItem> items(SqlGrammar.@Nullable FromItemsContext context) {
        if (context == null) {
            return List.of();
        }
        List<SqlGrammar.FromItemContext> written = context.fromItem();
        tree.descend(JOIN_LEVELS * (written.size() - 1), context);
        List<FromItem> items = written.stream().map(this::item).toList();
        tree.ascend(JOIN_LEVELS * (written.size() - 1));
        return items;
    }

    private FromItem item(SqlGrammar.FromItemContext context) {
        List<SqlGrammar.JoinContext> joins = context.join();
        tree.descend(JOIN_LEVELS * joins.size(), context);
        FromItem item = context.fromPrimary().accept(this);
        for (SqlGrammar.JoinContext join : joins) {
            FromItem right = join.fromItem() == null ? join.fromPrimary().accept(this) : item(join.fromItem());
            item = new FromItem.Join(kind(join.joinKind()), item, right, criterion(join), null, position(join));
        }
        tree.ascend(JOIN_LEVELS * joins.size());
        return item;
    }

    private static JoinKind kind(SqlGrammar.@Nullable JoinKindContext context) {
        if (context == null) {
            return JoinKind.INNER;
        }
        if (context.ASOF() != null) {
            return context.LEFT() == null ? JoinKind.ASOF_INNER : JoinKind.ASOF_LEFT;
        }
        return switch (context.getStart().getType()) {
            case SqlGrammar.LEFT -> JoinKind.LEFT;
            case SqlGrammar.RIGHT -> JoinKind.RIGHT;
            case SqlGrammar.FULL -> JoinKind.FULL;
            default -> JoinKind.INNER;
        };
    }

    private FromItem.Criterion criterion(SqlGrammar.JoinContext context) {
        if (context.ON() != null) {
            return new FromItem.On(tree.term(context.expression()));
        }
        if (context.USING() != null) {
            return new FromItem.Using(Names.names(context.nameList()), Names.optionalName(context.name()));
        }
        return context.CROSS() != null ? new FromItem.Cross() : new FromItem.Natural();
    }

    @Override
    public FromItem visitTableItem(SqlGrammar.TableItemContext context) {
        SqlGrammar.AsOfContext asOf = context.asOf();
        FromItem.Table table = new FromItem.Table(
                Names.qualified(context.relation().qualifiedName()),
                asOf == null ? null : new FromItem.AsOf(asOf.SYSTEM_VERSION() != null, tree.term(asOf.value())),
                alias(context.alias()));
        SqlGrammar.SampleContext sample = context.sample();
        if (sample == null) {
            return table;
        }
        if (sample.REPEATABLE() != null) {
            throw SqlException.unsupported("TABLESAMPLE with REPEATABLE").at(position(sample.REPEATABLE()));
        }
        return new FromItem.Sampled(table, Names.name(sample.method), tree.term(sample.expression(0)));
    }

    @Override
    public FromItem visitFunctionItem(SqlGrammar.FunctionItemContext context) {
        List<Term> calls = context.function().stream()
                .map(function -> function.accept(tree.functions()))
                .toList();
        FromItem.Alias alias = alias(context.alias());
        if (context.AS() != null) {
            if (!(calls.get(0) instanceof FunctionCall call)) {
                throw Names.syntaxError(context.AS().getSymbol());
            }
            alias = alias(new Name(call.name().name(), call.position()), context.aliasColumn());
        }
        return new FromItem.Functions(calls, context.ORDINALITY() != null, alias);
    }

    @Override
    public FromItem visitDerivedItem(SqlGrammar.DerivedItemContext context) {
        return new FromItem.Derived(tree.query(context.query()), context.LATERAL() != null, alias(context.alias()));
    }

    @Override
    public FromItem visitNestedItem(SqlGrammar.NestedItemContext context) {
        if (!(item(context.fromItem()) instanceof FromItem.Join join)) {
            throw Names.syntaxError(context.RIGHT_PARENTHESIS().getSymbol());
        }
        return context.alias() == null
                ? join
                : new FromItem.Join(
                        join.kind(),
                        join.left(),
                        join.right(),
                        join.criterion(),
                        alias(context.alias()),
                        join.position());
    }

    private FromItem.@Nullable Alias alias(SqlGrammar.@Nullable AliasContext context) {
        if (context == null) {
            return null;
        }
        FromItem.Alias alias =
                alias(Names.name(context.name() == null ? context.bareName() : context.name()), context.aliasColumn());
        if (!alias.types().isEmpty() && !(context.getParent() instanceof SqlGrammar.FunctionItemContext)) {
            throw Names.syntaxError(context.aliasColumn(0).type().getStart());
        }
        return alias;
    }

    private FromItem.Alias alias(Name name, List<SqlGrammar.AliasColumnContext> columns) {
        List<Name> names = new ArrayList<>();
        List<TypeName> types = new ArrayList<>();
        for (SqlGrammar.AliasColumnContext column : columns) {
            if ((column.type() == null) != (columns.get(0).type() == null)) {
                throw Names.syntaxError(column.getStop());
            }
            names.add(Names.name(column.name()));
            if (column.type() != null) {
                types.add(tree.type(column.type()));
            }
        }
        return new FromItem.Alias(name, names, types);
    }
}
