package io.frazil.sql.parser;

import static java.util.stream.Collectors.toSet;

import io.frazil.sql.grammar.SqlGrammar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Edits the SQL text that the catalog keeps, when what it names is renamed. All else stays as it was written. */
public final class StoredText {
    /**
     * What to write for a relation's name. All parts are SQL text.
     *
     * @param alias what a FROM item without an alias is to be called
     * @param columns names for its leading columns, unless a FROM item has its own
     */
    public record Renamed(String name, @Nullable String alias, List<String> columns) {}

    private record Edit(int start, int end, String text) {}

    private StoredText() {}

    /** The columns that an expression over one relation names. */
    public static Set<String> columns(String expression) {
        return references(parse(expression, SqlGrammar::storedExpression)).stream()
                .map(parts -> parts.get(parts.size() - 1).getText())
                .collect(toSet());
    }

    /** Writes each column of an expression over one relation as {@code spelling} says, without a qualifier. */
    public static String respellColumns(String expression, UnaryOperator<String> spelling) {
        List<Edit> edits = new ArrayList<>();
        for (List<Token> parts : references(parse(expression, SqlGrammar::storedExpression))) {
            Token column = parts.get(parts.size() - 1);
            edits.add(new Edit(
                    parts.get(0).getStartIndex(), column.getStopIndex() + 1, spelling.apply(column.getText())));
        }
        return apply(expression, edits);
    }

    /**
     * Renames columns in a statement that reads one relation, and replaces the values of those {@code options} that it has.
     * The values of both maps are SQL text.
     */
    public static String withColumns(String statement, Map<String, String> columns, Map<String, String> options) {
        ParserRuleContext tree = parse(statement, SqlGrammar::statement);
        List<Edit> edits = new ArrayList<>();
        for (List<Token> parts : references(tree)) {
            Token column = parts.get(parts.size() - 1);
            String name = columns.get(column.getText());
            if (name != null) {
                edits.add(new Edit(column.getStartIndex(), column.getStopIndex() + 1, name));
            }
        }
        for (SqlGrammar.OptionContext option : find(SqlGrammar.OptionContext.class, tree)) {
            String value = options.get(option.getChild(0).getText().toLowerCase(Locale.ROOT));
            if (value != null && option.optionValue() != null) {
                edits.add(new Edit(
                        option.optionValue().getStart().getStartIndex(),
                        option.getStop().getStopIndex() + 1,
                        value));
            }
        }
        return apply(statement, edits);
    }

    /** What follows the list of columns in CREATE TABLE or CREATE SOURCE. */
    public static String afterColumns(String statement) {
        for (ParserRuleContext context : find(ParserRuleContext.class, parse(statement, SqlGrammar::statement))) {
            if (context instanceof SqlGrammar.CreateTableContext
                    || context instanceof SqlGrammar.CreateTableOfSchemaContext
                    || context instanceof SqlGrammar.CreateSourceContext) {
                TerminalNode close = context.getToken(SqlGrammar.RIGHT_PARENTHESIS, 0);
                Token last = close != null
                        ? close.getSymbol()
                        : find(SqlGrammar.QualifiedNameContext.class, context)
                                .get(0)
                                .getStop();
                return statement.substring(last.getStopIndex() + 1);
            }
        }
        return "";
    }

    /**
     * Renames relations in the statement that created a view or sink.
     *
     * @param read the relations of its query, by the position at which each is named
     */
    public static String withNames(String statement, Renamed created, Map<Integer, Renamed> read) {
        ParserRuleContext tree = parse(statement, SqlGrammar::statement);
        SqlGrammar.QualifiedNameContext own =
                find(SqlGrammar.QualifiedNameContext.class, tree).get(0);
        SqlGrammar.NameListContext ownColumns = own.getParent().getRuleContext(SqlGrammar.NameListContext.class, 0);
        Token last = ownColumns == null || created.columns.isEmpty() ? own.getStop() : ownColumns.getStop();
        List<Edit> edits = new ArrayList<>();
        edits.add(new Edit(
                own.getStart().getStartIndex(), last.getStopIndex() + 1, created.name + list(created.columns)));

        List<ParserRuleContext> names = new ArrayList<>(find(SqlGrammar.QualifiedNameContext.class, tree));
        names.addAll(find(SqlGrammar.ColumnContext.class, tree)); // as the first argument of TUMBLE
        for (ParserRuleContext name : names) {
            Renamed renamed = read.get(Names.position(name));
            if (renamed != null) {
                edits.add(
                        new Edit(name.getStart().getStartIndex(), name.getStop().getStopIndex() + 1, renamed.name));
                if (name.getParent().getParent() instanceof SqlGrammar.TableItemContext item) {
                    int end = item.getStop().getStopIndex() + 1;
                    edits.add(new Edit(end, end, addedAlias(item.alias(), renamed)));
                }
            }
        }
        return apply(statement, edits);
    }

    private static String addedAlias(SqlGrammar.@Nullable AliasContext written, Renamed renamed) {
        if (written == null) {
            return renamed.alias == null ? "" : " AS " + renamed.alias + list(renamed.columns);
        }
        return written.aliasColumn().isEmpty() ? list(renamed.columns) : "";
    }

    private static String list(List<String> columns) {
        return columns.isEmpty() ? "" : " (" + String.join(", ", columns) + ")";
    }

    /** The dotted parts of each column reference. */
    private static List<List<Token>> references(ParserRuleContext tree) {
        List<List<Token>> references = new ArrayList<>();
        for (SqlGrammar.ColumnContext column : find(SqlGrammar.ColumnContext.class, tree)) {
            List<Token> parts = new ArrayList<>(List.of(column.getStart()));
            column.selector().stream()
                    .takeWhile(selector -> selector.label() != null)
                    .forEach(selector -> parts.add(selector.getStop()));
            references.add(parts);
        }
        return references;
    }

    static ParserRuleContext parse(String text, Function<SqlGrammar, ParserRuleContext> rule) {
        return BoundedGrammar.parse(new StatementSplitter(text).next(), rule);
    }

    /** The parts of a parse that are of one kind, in the order of the text. */
    static <T> List<T> find(Class<T> kind, ParseTree root) {
        List<T> found = new ArrayList<>();
        Deque<ParseTree> waiting = new ArrayDeque<>(List.of(root));
        while (!waiting.isEmpty()) {
            ParseTree next = waiting.pop();
            if (kind.isInstance(next)) {
                found.add(kind.cast(next));
            }
            for (int child = next.getChildCount() - 1; child >= 0; child--) {
                waiting.push(next.getChild(child));
            }
        }
        return found;
    }

    private static String apply(String text, List<Edit> edits) {
        StringBuilder edited = new StringBuilder(text);
        edits.stream()
                .sorted(Comparator.comparingInt(Edit::start).reversed())
                .forEach(edit -> edited.replace(edit.start, edit.end, edit.text));
        return edited.toString();
    }
}
