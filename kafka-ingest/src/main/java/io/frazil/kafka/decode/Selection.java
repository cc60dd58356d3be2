package io.frazil.kafka.decode;

import static java.util.function.Predicate.not;

import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The columns that a reader was made for, and where records have them.
 *
 * @param columns those that are read, in ascending order
 * @param fields all the columns that are fields of a value
 * @param keyFields those of them that are in the primary key
 */
record Selection(SourceDefinition source, List<Integer> columns, List<Integer> fields, List<Integer> keyFields) {
    static Selection of(SourceDefinition source, int[] columns) {
        List<Integer> fields = IntStream.range(0, source.columns().size())
                .filter(index -> source.columns().get(index).part() == SourceColumn.Part.FIELD)
                .boxed()
                .toList();
        return new Selection(
                source,
                Arrays.stream(columns).distinct().sorted().boxed().toList(),
                fields,
                source.changes().key().stream().filter(fields::contains).toList());
    }

    /** Only the INCLUDE columns. */
    Selection withoutFields() {
        return new Selection(
                source, columns.stream().filter(not(fields::contains)).toList(), fields, keyFields);
    }

    FieldValues newValues() {
        Set<Integer> read = Set.copyOf(columns);
        return new FieldValues(source.valueFields(), field -> read.contains(fields.get(field)));
    }

    FieldValues newKeyValues() {
        return new FieldValues(keyFields.stream().map(source.fields()::get).toList(), field -> true);
    }

    /** For each field of the key, its index among the fields of a value. */
    int[] placesOfKey() {
        return keyFields.stream().mapToInt(fields::indexOf).toArray();
    }
}
