package io.frazil.sql.syntax;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code key = value} in a list of options. A key written alone has the value {@code true}.
 *
 * @param secret whether {@code value} is the name of a secret
 */
public record Option(String key, String value, boolean secret, int position) {
    /** Collects options by key. Refuses a key that is given twice, and a secret. */
    public static Options collect(List<Option> options) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Option option : options) {
            if (option.secret) {
                throw SqlException.unsupported("SECRET").at(option.position);
            }
            if (values.put(option.key, option.value) != null) {
                throw new SqlException(
                                SqlState.INVALID_PARAMETER_VALUE,
                                "option \"" + option.key + "\" specified more than once")
                        .at(option.position);
            }
        }
        return new Options(values);
    }
}
