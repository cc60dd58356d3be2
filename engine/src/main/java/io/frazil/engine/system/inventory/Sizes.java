package io.frazil.engine.system.inventory;

import io.frazil.engine.catalog.Body;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;

/** How large relations are at one moment. Rows are counted, and bytes are estimated from rows and types. */
public final class Sizes {
    private static final int ASSUMED_VARIABLE_LENGTH = 16;

    private final Moment moment;

    Sizes(Moment moment) {
        this.moment = moment;
    }

    /** The rows that are committed, or -1 if the relation stores none. */
    public long rows(ListedRelation relation) {
        if (relation.isSystem() || relation.kind() == ListedRelation.Kind.SEQUENCE) {
            return -1;
        }
        Contents contents = moment.find(
                        relation.entry().body() instanceof Body.Index index
                                ? index.scan().relation()
                                : relation.entry().id())
                .orElse(null);
        if (contents instanceof Contents.Table table) {
            return table.rows();
        }
        if (contents instanceof Contents.View view) {
            return view.rows();
        }
        if (contents instanceof Contents.Source source) {
            return source.applied().total() - source.start().total();
        }
        return contents instanceof Contents.History history ? history.view().rows() : -1;
    }

    public long bytes(ListedRelation relation) {
        long width = relation.attributes().stream()
                .mapToInt(attribute -> attribute.type().kind().fixedLength())
                .mapToLong(length -> length > 0 ? length : ASSUMED_VARIABLE_LENGTH)
                .sum();
        return Math.max(0, rows(relation)) * width;
    }
}
