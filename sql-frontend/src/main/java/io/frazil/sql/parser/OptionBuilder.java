package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;

import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Option;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds lists of options. */
final class OptionBuilder {
    private OptionBuilder() {}

    static List<Option> with(SqlGrammar.@Nullable WithOptionsContext context) {
        return context == null ? List.of() : list(context.optionList());
    }

    static List<Option> list(SqlGrammar.@Nullable OptionListContext context) {
        return context == null
                ? List.of()
                : context.option().stream().map(OptionBuilder::option).toList();
    }

    /** The option that a word sets by its presence. */
    static Option flag(String key, Token word) {
        return new Option(key, "true", false, position(word));
    }

    private static Option option(SqlGrammar.OptionContext context) {
        String key = context.getChild(0).getText().toLowerCase(Locale.ROOT);
        SqlGrammar.OptionValueContext value = context.optionValue();
        if (value == null) {
            return flag(key, context.getStart());
        }
        if (value.SECRET() != null) {
            return new Option(key, value.name().getText(), true, position(context));
        }
        String text = value.nameList() == null
                ? value.getText()
                : String.join(",", Name.texts(Names.names(value.nameList())));
        return new Option(key, text, false, position(context));
    }
}
