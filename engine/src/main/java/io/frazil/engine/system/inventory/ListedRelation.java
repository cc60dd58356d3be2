package io.frazil.engine.system.inventory;

import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.functions.text.Quoting;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Definition;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code pg_class}.
 *
 * @param entry its catalog entry or, for the index of a primary key or a column's sequence, that of the table
 * @param layout the columns that are listed for it
 */
public record ListedRelation(long oid, NamedObject schema, String name, Kind kind, CatalogEntry entry, Layout layout) {

    /** Sources and sinks are tables with access methods of their own, because every tool shows tables. */
    public enum Kind {
        TABLE("r", 2, "heap"),
        SOURCE("r", 8001, "source"),
        SINK("r", 8002, "sink"),
        MATERIALIZED_VIEW("m", 2, "heap"),
        INDEX("i", 403, "btree"),
        SEQUENCE("S", 0, ""),
        VIEW("v", 0, "");

        private final String code;
        private final long methodOid;
        private final String methodName;

        Kind(String code, long methodOid, String methodName) {
            this.code = code;
            this.methodOid = methodOid;
            this.methodName = methodName;
        }

        /** Its {@code relkind}. */
        public String code() {
            return code;
        }

        /** Its access method, whose OID is 0 if it has none. */
        public NamedObject method() {
            return new NamedObject(methodOid, methodName);
        }
    }

    public List<Attribute> attributes() {
        return IntStream.range(0, layout.columns().size())
                .filter(index -> !layout.columns().get(index).hidden())
                .mapToObj(this::attributeAt)
                .toList();
    }

    /** The column at an index of the layout. */
    Attribute attributeAt(int index) {
        return new Attribute(this, layout.numberOf(index), layout.columns().get(index));
    }

    public boolean isSystem() {
        return entry.kind() == Relation.Kind.SYSTEM;
    }

    public boolean isTable() {
        return kind.code.equals("r");
    }

    /** Whether it is a view of either kind that a user has defined. */
    public boolean hasQuery() {
        return !isSystem() && (kind == Kind.VIEW || kind == Kind.MATERIALIZED_VIEW);
    }

    public boolean isWritable() {
        return kind == Kind.TABLE && !isSystem();
    }

    /** The query of a view as it was written, in the frame that {@code pg_get_viewdef} gives it. */
    public @Nullable String viewDefinition() {
        if (entry.body() instanceof Body.PlainView view) {
            return " " + view.query() + ";";
        }
        if (hasQuery()
                && SqlParser.parse(entry.statement()).get(0).tree() instanceof Definition.CreateMaterializedView view) {
            return " " + view.query().text() + ";";
        }
        return null;
    }

    public String qualifiedName() {
        return Quoting.identifier(schema.name()) + "." + Quoting.identifier(name);
    }
}
