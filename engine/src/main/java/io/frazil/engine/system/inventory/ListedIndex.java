package io.frazil.engine.system.inventory;

import static java.util.stream.Collectors.joining;

import io.frazil.engine.catalog.Body;
import io.frazil.functions.text.Quoting;
import java.util.List;
import java.util.stream.Stream;

/** A row of {@code pg_index}. The attributes are the table's. */
public record ListedIndex(
        ListedRelation relation,
        ListedRelation table,
        List<Key> keys,
        List<Attribute> included,
        Body.Uniqueness uniqueness) {

    /** A column by which the index is ordered. */
    public record Key(Attribute attribute, boolean descending, boolean nullsFirst) {
        /** Its element of {@code indoption}. */
        public int options() {
            return (descending ? 1 : 0) | (nullsFirst ? 2 : 0);
        }

        private String definition() {
            String nulls = nullsFirst ? " NULLS FIRST" : " NULLS LAST";
            return Quoting.identifier(attribute.name())
                    + (descending ? " DESC" : "")
                    + (nullsFirst == descending ? "" : nulls);
        }
    }

    public boolean primary() {
        return uniqueness == Body.Uniqueness.PRIMARY_KEY;
    }

    public boolean unique() {
        return uniqueness != Body.Uniqueness.NONE;
    }

    /** The keys, then the included columns. */
    public List<Attribute> attributes() {
        return Stream.concat(keys.stream().map(Key::attribute), included.stream())
                .toList();
    }

    /** The statement that would make it, on the table under the given name. */
    public String definition(String tableName) {
        return "CREATE " + (unique() ? "UNIQUE " : "") + "INDEX " + Quoting.identifier(relation.name()) + " ON "
                + tableName
                + " USING btree " + keys.stream().map(Key::definition).collect(joining(", ", "(", ")"))
                + (included.isEmpty() ? "" : " INCLUDE " + names(included));
    }

    static String names(List<Attribute> attributes) {
        return attributes.stream()
                .map(attribute -> Quoting.identifier(attribute.name()))
                .collect(joining(", ", "(", ")"));
    }
}
