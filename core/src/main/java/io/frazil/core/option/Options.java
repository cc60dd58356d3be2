package io.frazil.core.option;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Interval;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Options by lower-case dotted key, in the order written. Every accessor refuses a bad value with a clear error, and
 * gives the present value of a secret, which neither those errors nor {@link #toString} show. Thread-safe. The names of
 * its fields are a file format.
 */
public final class Options {
    public static final Options NONE = new Options(Map.of());

    /** As they may be shown. */
    private final Map<String, String> values;

    private final Map<String, Secret> secrets = new HashMap<>();

    public Options(Map<String, String> values) {
        this(values, null);
    }

    /** Credentials and URLs with passwords become secrets too, besides the {@code secrets} that stand in for values. */
    public Options(Map<String, String> values, @Nullable Map<String, Secret> secrets) {
        this.values = new LinkedHashMap<>(values);
        values.forEach((key, value) -> {
            if (secrets != null && secrets.containsKey(key)) {
                this.secrets.put(key, secrets.get(key));
            } else if (OptionKeys.isCredential(key) || Concealment.hasUrlPassword(value)) {
                this.secrets.put(key, Secret.inline(value));
            }
        });
        this.secrets.keySet().forEach(key -> this.values.put(key, Concealment.MASK));
    }

    public Set<String> keys() {
        return Collections.unmodifiableSet(values.keySet());
    }

    /** All values as of now, secret ones too, for handing to a client library. */
    public Map<String, String> values() {
        Map<String, String> revealed = new LinkedHashMap<>(values);
        secrets.forEach((key, secret) -> revealed.put(key, secret.reveal()));
        return Collections.unmodifiableMap(revealed);
    }

    /** All values, with secret ones masked. */
    public Map<String, String> shown() {
        return Collections.unmodifiableMap(values);
    }

    public Collection<Secret> secrets() {
        return Collections.unmodifiableCollection(secrets.values());
    }

    /** Changes whenever a value does. A client that was made at another revision should be made again. */
    public long revision() {
        long sum = 0;
        for (Secret secret : secrets.values()) {
            sum += secret.revision();
        }
        return sum;
    }

    /**
     * Refuses every key that is not {@code known}: as unsupported if it is in {@code unsupported}, and otherwise as a
     * mistake, with the nearest known key.
     */
    public void check(Collection<String> known, Collection<String> unsupported) {
        for (String key : values.keySet()) {
            if (unsupported.contains(key)) {
                throw SqlException.unsupported("option \"" + key + "\"");
            }
            if (!known.contains(key)) {
                throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "unknown option \"" + key + "\"")
                        .withHint(known.stream()
                                .sorted()
                                .min(Comparator.comparingInt(candidate -> editDistance(key, candidate)))
                                .map(nearest -> "Did you mean \"" + nearest + "\"?")
                                .orElse(null));
            }
        }
    }

    /** The options that are left once {@code key} has been dealt with. */
    public Options without(String key) {
        return only(other -> !other.equals(key));
    }

    public Options only(Predicate<String> keys) {
        Map<String, String> kept = new LinkedHashMap<>(values);
        kept.keySet().removeIf(keys.negate());
        return new Options(kept, secrets);
    }

    /** These options with some added or replaced. */
    public Options with(Options changes) {
        Map<String, String> allValues = new LinkedHashMap<>(values);
        allValues.putAll(changes.values);
        Map<String, Secret> allSecrets = new HashMap<>(secrets);
        allSecrets.keySet().removeAll(changes.keys());
        allSecrets.putAll(changes.secrets);
        return new Options(allValues, allSecrets);
    }

    public Optional<String> text(String key) {
        Secret secret = secrets.get(key);
        return Optional.ofNullable(secret == null ? values.get(key) : secret.reveal());
    }

    public String required(String key) {
        return text(key)
                .orElseThrow(
                        () -> new SqlException(SqlState.INVALID_PARAMETER_VALUE, "option \"" + key + "\" is required"));
    }

    /** One of {@code choices}, which are in lower case. */
    public Optional<String> choice(String key, List<String> choices) {
        return text(key).map(value -> {
            String lower = value.toLowerCase(Locale.ROOT);
            if (!choices.contains(lower)) {
                throw invalid(key, "one of " + String.join(", ", choices));
            }
            return lower;
        });
    }

    public Optional<Boolean> flag(String key) {
        return choice(key, List.of("true", "false")).map(Boolean::parseBoolean);
    }

    public Optional<Long> integer(String key, long least, long greatest) {
        String expected = "a whole number from " + least + " to " + greatest;
        try {
            Optional<Long> value = text(key).map(String::strip).map(Long::parseLong);
            if (value.isPresent() && (value.get() < least || value.get() > greatest)) {
                throw invalid(key, expected);
            }
            return value;
        } catch (NumberFormatException e) {
            throw invalid(key, expected);
        }
    }

    /** An interval, such as {@code '10 seconds'}, in which a month is 30 days. */
    public Optional<Duration> duration(String key, Duration least, Duration greatest) {
        return text(key).map(text -> {
            SqlException invalid = invalid(
                    key, "an interval from " + spell(least) + " to " + spell(greatest) + ", such as '10 seconds'");
            Interval interval = new Interval();
            try {
                interval.read(TextForm.parse(SqlType.INTERVAL, text, ZoneOffset.UTC)
                        .toCell()
                        .bytes());
            } catch (SqlException e) {
                throw invalid;
            }
            Duration duration =
                    Duration.ofDays(interval.wholeDays()).plusNanos(1000 * interval.microsBeyondWholeDays());
            if (duration.compareTo(least) < 0 || duration.compareTo(greatest) > 0) {
                throw invalid;
            }
            return duration;
        });
    }

    private static String spell(Duration bound) {
        long count = bound.toDays() > 0 ? bound.toDays() : bound.toSeconds();
        return count + (bound.toDays() > 0 ? " day" : " second") + (count == 1 ? "" : "s");
    }

    /** The error for an option whose value is not {@code expected}. */
    public SqlException invalid(String key, String expected) {
        return new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "invalid value for option \"" + key + "\": \"" + values.get(key) + "\"")
                .withHint("It must be " + expected + ".");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Options options && values.equals(options.values) && secrets.equals(options.secrets);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }

    private static int editDistance(String from, String to) {
        int[] costs = new int[to.length() + 1];
        for (int j = 0; j < costs.length; j++) {
            costs[j] = j;
        }
        for (int i = 0; i < from.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = costs[j + 1];
                costs[j + 1] = Math.min(replaced, 1 + Math.min(costs[j], diagonal));
            }
        }
        return costs[to.length()];
    }
}
