package io.frazil.iceberg.partition;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.ColumnNames;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.iceberg.schema.IcebergSchemas;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.exceptions.ValidationException;

/**
 * The {@code partition_by} option, such as {@code day(ts), bucket(16, id)}.
 *
 * @param fieldNames what Iceberg calls each term, which stays when its column is renamed
 */
public record Partitioning(List<Term> terms, List<String> fieldNames) {
    public static final String OPTION = "partition_by";

    private static final Pattern CALL = Pattern.compile("(\\w+)\\s*\\((.*)\\)", Pattern.DOTALL);
    private static final Pattern WIDTH = Pattern.compile("[1-9][0-9]{0,8}");
    private static final String EXPECTED = "columns, or identity(c), year(c), month(c), day(c), hour(c), void(c),"
            + " bucket(n, c) or truncate(n, c) where n is a positive integer, with commas between them";

    /** Iceberg's transforms. Their names are stored. */
    public enum Transform {
        IDENTITY,
        YEAR,
        MONTH,
        DAY,
        HOUR,
        BUCKET,
        TRUNCATE,
        VOID
    }

    /**
     * One field of a partition.
     *
     * @param width the number of buckets or the width to truncate to, and otherwise 0
     */
    public record Term(int column, Transform transform, int width) {}

    /** Reads the option, and refuses what Iceberg would. */
    public static Partitioning parse(Options options, List<Field> columns) {
        List<Term> terms = ColumnNames.split(options.required(OPTION)).stream()
                .map(term -> parseTerm(term, options, columns))
                .toList();
        try {
            PartitionSpec spec = spec(terms, IcebergSchemas.of(columns));
            return new Partitioning(
                    terms, spec.fields().stream().map(PartitionField::name).toList());
        } catch (ValidationException | IllegalArgumentException e) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "Iceberg refuses this " + OPTION + ": " + e.getMessage());
        }
    }

    /** Refuses a column that has the name of a partition field which is made from another, as Iceberg does. */
    public void checkNames(List<Field> columns) {
        for (int column = 0; column < columns.size(); column++) {
            String name = columns.get(column).name();
            if (fieldNames.contains(name) && terms.get(fieldNames.indexOf(name)).column() != column) {
                throw new SqlException(SqlState.DUPLICATE_COLUMN, "\"" + name + "\" is the name of a partition field");
            }
        }
    }

    /** By column, the width to which it is truncated. */
    public Map<Integer, Integer> truncations() {
        return terms.stream()
                .filter(term -> term.transform() == Transform.TRUNCATE)
                .collect(toMap(Term::column, Term::width, Math::max));
    }

    /** The option's value, given how each column is written. */
    public String spell(IntFunction<String> nameOf) {
        return terms.stream()
                .map(term -> term.transform() == Transform.IDENTITY
                        ? nameOf.apply(term.column())
                        : term.transform().name().toLowerCase(Locale.ROOT) + "("
                                + (term.width() > 0 ? term.width() + ", " : "") + nameOf.apply(term.column()) + ")")
                .collect(joining(", "));
    }

    /** A spec as the option would spell it. */
    public static String describe(PartitionSpec spec) {
        return spec.fields().stream()
                .map(field -> {
                    String column = spec.schema().findColumnName(field.sourceId());
                    String transform = field.transform().toString();
                    return field.transform().isIdentity()
                            ? column
                            : (transform.endsWith("]")
                                            ? transform.replace('[', '(').replace(']', ',')
                                            : transform + "(")
                                    + column + ")";
                })
                .collect(joining(","));
    }

    /** The spec for a schema whose columns are those that the option was read with. */
    public PartitionSpec spec(Schema schema) {
        return spec(terms, schema);
    }

    private static PartitionSpec spec(List<Term> terms, Schema schema) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
        for (Term term : terms) {
            String column = schema.columns().get(term.column()).name();
            switch (term.transform()) {
                case IDENTITY -> spec.identity(column);
                case YEAR -> spec.year(column);
                case MONTH -> spec.month(column);
                case DAY -> spec.day(column);
                case HOUR -> spec.hour(column);
                case BUCKET -> spec.bucket(column, term.width());
                case TRUNCATE -> spec.truncate(column, term.width());
                case VOID -> spec.alwaysNull(column);
            }
        }
        return spec.build();
    }

    private static Term parseTerm(String term, Options options, List<Field> columns) {
        Matcher call = CALL.matcher(term);
        if (!call.matches()) {
            if (term.isEmpty() || (term.contains("(") && !term.startsWith("\""))) {
                throw options.invalid(OPTION, EXPECTED);
            }
            return new Term(ColumnNames.find(OPTION, term, columns), Transform.IDENTITY, 0);
        }
        Transform transform = transform(call.group(1).toUpperCase(Locale.ROOT), options);
        List<String> arguments = ColumnNames.split(call.group(2));
        boolean hasWidth = transform == Transform.BUCKET || transform == Transform.TRUNCATE;
        if (!hasWidth && arguments.size() == 1) {
            return new Term(ColumnNames.find(OPTION, arguments.get(0), columns), transform, 0);
        }
        // Spark and RisingWave put the number first, and Trino last.
        int width = WIDTH.matcher(arguments.get(0)).matches() ? 0 : 1;
        if (!hasWidth
                || arguments.size() != 2
                || !WIDTH.matcher(arguments.get(width)).matches()) {
            throw options.invalid(OPTION, EXPECTED);
        }
        return new Term(
                ColumnNames.find(OPTION, arguments.get(1 - width), columns),
                transform,
                Integer.parseInt(arguments.get(width)));
    }

    /** Spark spells the transforms of time in the plural. */
    private static Transform transform(String name, Options options) {
        for (Transform transform : Transform.values()) {
            if (name.equals(transform.name()) || name.equals(transform.name() + "S")) {
                return transform;
            }
        }
        throw options.invalid(OPTION, EXPECTED);
    }
}
