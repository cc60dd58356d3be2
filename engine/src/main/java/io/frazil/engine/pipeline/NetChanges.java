package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.store.NetRows;
import java.util.Arrays;
import java.util.List;

/**
 * The net of many changes over the columns that a node's dependants read. A row that is rewritten or computed anew but
 * looks the same to them is no change.
 */
final class NetChanges {

    private final int[] columns;
    private final NetRows net;

    NetChanges(Dependants dependants, CatalogEntry relation, Resources resources) {

        columns = dependants.columnsRead();
        List<SqlType> types = relation.layout().types();
        net = resources
                .store()
                .netRows(Arrays.stream(columns).mapToObj(types::get).toList(), resources.allocator());
    }

    /** Takes changes of whole rows. */
    void add(Batch changes) {
        net.accept(changes.select(columns));
    }

    /** Takes the changes that turn one view into another. */
    void addDifference(Contents.View from, Contents.View to) {
        List<Integer> wanted = Arrays.stream(columns).boxed().toList();
        try (BatchCursor going = from.version().scan(wanted, List.of(), from.allocator());
                BatchCursor coming = to.version().scan(wanted, List.of(), to.allocator())) {
            going.drainTo(net::subtract);
            coming.drainTo(net);
        }
    }

    /** Whether any row goes. Like {@link #send}, it ends the use of this object. */
    boolean retracts() {
        try (net) {
            Batch first = net.next();
            return first != null && first.weight(0) < 0;
        }
    }

    void send(Dependants receivers) {
        try (net) {
            net.drainTo(changes -> receivers.send(wanted -> changes.select(Arrays.stream(wanted)
                    .map(column -> Arrays.binarySearch(columns, column))
                    .toArray())));
        }
    }
}
