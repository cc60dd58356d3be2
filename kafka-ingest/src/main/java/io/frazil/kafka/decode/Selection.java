package io.frazil.kafka.decode;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.frazil.core.plan.Picks;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The columns that a reader was made for, and where records have them.
 *
 * @param columns those that are read, in ascending order
 * @param parts for each of them that is a struct of which only some fields are wanted, the numbers of those
 * @param fields all the columns that are fields of a value
 * @param keyFields those of them that are in the primary key
 */
record Selection(
        SourceDefinition source,
        List<Integer> columns,
        Map<Integer, List<Integer>> parts,
        List<Integer> fields,
        List<Integer> keyFields) {
    static Selection of(SourceDefinition source, int[] picks) {
        List<Integer> fields = IntStream.range(0, source.columns().size())
                .filter(index -> source.columns().get(index).part() == SourceColumn.Part.FIELD)
                .boxed()
                .toList();
        Map<Integer, List<Integer>> parts = Arrays.stream(picks)
                .filter(Picks::isField)
                .boxed()
                .collect(groupingBy(Picks::column, HashMap::new, mapping(Picks::field, toList())));
        Arrays.stream(picks).forEach(parts::remove);
        return new Selection(
                source,
                Arrays.stream(picks)
                        .map(Picks::column)
                        .distinct()
                        .sorted()
                        .boxed()
                        .toList(),
                parts,
                fields,
                source.changes().key().stream().filter(fields::contains).toList());
    }

    /** Only the INCLUDE columns. */
    Selection withoutFields() {
        return new Selection(
                source, columns.stream().filter(not(fields::contains)).toList(), Map.of(), fields, keyFields);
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
