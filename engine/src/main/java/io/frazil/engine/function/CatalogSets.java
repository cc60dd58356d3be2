package io.frazil.engine.function;

import com.google.common.base.Splitter;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;
import io.frazil.sql.parser.Keywords;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The set-returning functions that tools call. */
public final class CatalogSets {
    private CatalogSets() {}

    @SetReturning(
            value = "pg_get_keywords() -> struct<word text, catcode char, barelabel bool, catdesc text, baredesc text>",
            doc = "The keywords of the grammar.")
    public static SetIterator keywords() {
        return new Structs(arguments -> Keywords.all().stream()
                .map(keyword -> List.of(
                        Datum.ofText(keyword.word()),
                        Datum.ofText(keyword.code()),
                        Datum.ofBoolean(keyword.bareLabel()),
                        Datum.ofText(keyword.description()),
                        Datum.ofText(keyword.bareLabel() ? "can be bare label" : "requires AS"))));
    }

    @SetReturning(
            value = "pg_options_to_table(text[]) -> struct<option_name text, option_value text>",
            doc = "The two sides of each name=value.")
    public static SetIterator options() {
        return new Structs(arguments -> {
            List<List<Datum>> rows = new ArrayList<>();
            Cell option = new Cell();
            for (ArrayReader options = new ArrayReader(SqlType.TEXT).reset(arguments[0].bytes()); options.hasNext(); ) {
                if (!options.next(option).isNull()) {
                    List<String> sides =
                            Splitter.on('=').limit(2).splitToList(option.bytes().toString());
                    rows.add(List.of(
                            Datum.ofText(sides.get(0)),
                            sides.size() == 1 ? Datum.ofNull(SqlType.TEXT) : Datum.ofText(sides.get(1))));
                }
            }
            return rows.stream();
        });
    }

    @SetReturning(
            value = "pg_partition_ancestors(regclass) -> regclass",
            column = "relid",
            doc = "No rows, because there are no partitions.")
    public static SetIterator ancestors() {
        return new Structs(arguments -> Stream.empty());
    }

    static final class Structs implements SetIterator {
        private final Function<Cell[], Stream<List<Datum>>> source;
        private Iterator<List<Datum>> rows = List.<List<Datum>>of().iterator();

        Structs(Function<Cell[], Stream<List<Datum>>> source) {
            this.source = source;
        }

        @Override
        public void start(Cell[] arguments) {
            rows = source.apply(arguments).iterator();
        }

        @Override
        public boolean next(Cell out) {
            if (!rows.hasNext()) {
                return false;
            }
            Bytes struct = out.startBytes();
            rows.next().forEach(field -> struct.append(field.rowForm()));
            return true;
        }
    }
}
