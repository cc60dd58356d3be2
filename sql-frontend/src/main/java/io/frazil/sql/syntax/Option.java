package io.frazil.sql.syntax;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.option.Secret;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * {@code key = value} in a list of options. A key written alone has the value {@code true}.
 *
 * @param secret whether {@code value} is the name of a secret
 */
public record Option(String key, String value, boolean secret, int position) {
    /** Collects the options of a statement that has no use for secrets. */
    public static Options collect(List<Option> options) {
        return collect(options, name -> {
            throw SqlException.unsupported("SECRET in this statement");
        });
    }

    /** Collects options by key, and refuses a key that is given twice. */
    public static Options collect(List<Option> options, Function<String, Secret> secretsByName) {
        Map<String, String> values = new LinkedHashMap<>();
        Map<String, Secret> secrets = new HashMap<>();
        for (Option option : options) {
            if (values.put(option.key, option.value) != null) {
                throw new SqlException(
                                SqlState.INVALID_PARAMETER_VALUE,
                                "option \"" + option.key + "\" specified more than once")
                        .at(option.position);
            }
            if (option.secret) {
                secrets.put(option.key, secretsByName.apply(option.value));
            }
        }
        return new Options(values, secrets);
    }
}
