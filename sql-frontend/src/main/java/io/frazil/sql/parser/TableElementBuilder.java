package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.names;
import static io.frazil.sql.parser.Names.position;

import com.google.common.primitives.Longs;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.TableElement;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the columns and constraints of a table or source. */
final class TableElementBuilder {
    private static final Set<String> LIKE_OPTIONS = Set.of(
            "comments",
            "compression",
            "constraints",
            "defaults",
            "generated",
            "identity",
            "indexes",
            "statistics",
            "storage");

    private final TreeBuilder tree;

    TableElementBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    List<TableElement> elements(SqlGrammar.@Nullable TableElementsContext context) {
        return context == null
                ? List.of()
                : context.tableElement().stream()
                        .flatMap(element -> element(element).stream())
                        .toList();
    }

    private List<TableElement> element(SqlGrammar.TableElementContext context) {
        if (context.columnDefinition() != null) {
            return column(context.columnDefinition());
        }
        if (context.wildcard != null) {
            return List.of(new TableElement.Wildcard(position(context)));
        }
        if (context.LIKE() != null) {
            return List.of(like(context));
        }
        if (context.WATERMARK() != null) {
            return List.of(
                    new TableElement.Watermark(Names.name(context.name()), tree.sourcedTerm(context.expression())));
        }
        return List.of(constraint(Names.optionalText(context.name()), context.tableConstraint()));
    }

    private static TableElement like(SqlGrammar.TableElementContext context) {
        Set<String> included = new HashSet<>();
        for (SqlGrammar.LikeOptionContext option : context.likeOption()) {
            String word = option.label().getText().toLowerCase(Locale.ROOT);
            if (!word.equals("all") && !LIKE_OPTIONS.contains(word)) {
                throw new SqlException(SqlState.SYNTAX_ERROR, "syntax error at or near \"" + word + "\"")
                        .at(position(option.label()));
            }
            Set<String> named = word.equals("all") ? LIKE_OPTIONS : Set.of(word);
            if (option.INCLUDING() != null) {
                included.addAll(named);
            } else {
                included.removeAll(named);
            }
        }
        return new TableElement.Like(Names.qualified(context.qualifiedName()), Set.copyOf(included));
    }

    TableElement constraint(@Nullable String name, SqlGrammar.TableConstraintContext context) {
        List<Name> columns = names(context.nameList());
        return switch (context.getStart().getType()) {
            case SqlGrammar.PRIMARY -> new TableElement.PrimaryKey(name, columns, position(context));
            case SqlGrammar.UNIQUE -> new TableElement.Unique(name, columns, position(context));
            case SqlGrammar.CHECK -> new TableElement.Check(name, tree.sourcedTerm(context.expression()));
            default -> foreignKey(columns, context.references());
        };
    }

    private static TableElement foreignKey(List<Name> columns, SqlGrammar.ReferencesContext context) {
        return new TableElement.ForeignKey(
                columns, Names.qualified(context.qualifiedName()), names(context.nameList()), position(context));
    }

    /** Sequences only rise, and never cycle. CACHE allows gaps, and so asks for nothing. */
    static TableElement.Numbering numbering(List<SqlGrammar.SequenceOptionContext> options) {
        String name = null;
        Map<String, Long> values = new HashMap<>();
        for (SqlGrammar.SequenceOptionContext option : options) {
            if (option.label() == null) {
                throw unsupported(option);
            }
            if (option.SEQUENCE() != null) {
                if (!option.label().getText().equalsIgnoreCase("name")) {
                    throw Names.syntaxError(option.label().getStart());
                }
                name = Names.qualified(option.qualifiedName()).name();
                continue;
            }
            String word = option.label().getText().toLowerCase(Locale.ROOT);
            Long value =
                    option.NO() == null ? Longs.tryParse(option.signedNumber().getText()) : Long.valueOf(1);
            if (value == null
                    || value < 1
                    || !word.matches(option.NO() == null ? "start|increment|cache" : "minvalue|maxvalue|cycle")) {
                throw unsupported(option);
            }
            values.put(word, value);
        }
        return new TableElement.Numbering(name, values.getOrDefault("start", 1L), values.getOrDefault("increment", 1L));
    }

    private static SqlException unsupported(SqlGrammar.SequenceOptionContext option) {
        return SqlException.unsupported("this option of a sequence or an identity column")
                .withHint("START and INCREMENT can be positive.")
                .at(position(option));
    }

    /** The column, followed by the table constraints that were written on it. */
    List<TableElement> column(SqlGrammar.ColumnDefinitionContext context) {
        ColumnDraft column = new ColumnDraft(Names.name(context.name()));
        if (context.expression() != null) {
            column.generated = tree.sourcedTerm(context.expression());
        }
        context.columnConstraint().forEach(column::add);
        List<TableElement> elements = new ArrayList<>();
        elements.add(new TableElement.Column(
                column.name,
                context.type() == null ? null : tree.type(context.type()),
                Boolean.TRUE.equals(column.notNull),
                column.defaultValue,
                column.generated,
                column.identity,
                column.collation));
        elements.addAll(column.constraints);
        return elements;
    }

    /** What the constraints of one column have said so far. */
    private final class ColumnDraft {
        private final Name name;
        private final List<TableElement> constraints = new ArrayList<>();
        private @Nullable Boolean notNull;
        private @Nullable Sourced<Term> defaultValue;
        private @Nullable Sourced<Term> generated;
        private @Nullable QualifiedName collation;
        private TableElement.@Nullable Identity identity;

        ColumnDraft(Name name) {
            this.name = name;
        }

        void add(SqlGrammar.ColumnConstraintContext context) {
            String constraint = Names.optionalText(context.name());
            if (context.NULL() != null) {
                boolean required = context.NOT() != null;
                refuseIf(notNull != null && notNull != required, "conflicting NULL/NOT NULL declarations", context);
                notNull = required;
            } else if (context.PRIMARY() != null) {
                constraints.add(new TableElement.PrimaryKey(constraint, List.of(name), position(context)));
            } else if (context.UNIQUE() != null) {
                constraints.add(new TableElement.Unique(constraint, List.of(name), position(context)));
            } else if (context.CHECK() != null) {
                constraints.add(new TableElement.Check(constraint, tree.sourcedTerm(context.expression())));
            } else if (context.references() != null) {
                constraints.add(foreignKey(List.of(name), context.references()));
            } else if (context.COLLATE() != null) {
                collation = Names.qualified(context.qualifiedName());
            } else if (context.IDENTITY() != null) {
                identity = new TableElement.Identity(context.ALWAYS() != null, numbering(context.sequenceOption()));
            } else {
                addValue(context);
            }
        }

        private void addValue(SqlGrammar.ColumnConstraintContext context) {
            if (context.AS() == null) {
                refuseIf(defaultValue != null, "multiple default values specified", context);
                defaultValue = tree.sourcedTerm(context.expression());
            } else {
                refuseIf(context.BY() != null, "GENERATED ALWAYS must be specified", context);
                refuseIf(generated != null, "multiple generation clauses specified", context);
                generated = tree.sourcedTerm(context.expression());
            }
            refuseIf(
                    defaultValue != null && generated != null,
                    "both default and generation expression specified",
                    context);
        }

        private void refuseIf(boolean wrong, String problem, SqlGrammar.ColumnConstraintContext context) {
            if (wrong) {
                throw new SqlException(SqlState.SYNTAX_ERROR, problem + " for column \"" + name.text() + "\"")
                        .at(position(context));
            }
        }
    }
}
