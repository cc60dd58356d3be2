package io.frazil.engine.system;

import io.frazil.core.type.Field;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.system.inventory.SessionFacts;
import java.util.List;

/** A relation that describes the database. */
interface SystemView {
    String name();

    List<Field> columns();

    /** Adds its rows, for the visible relations of {@code catalog}. */
    void fill(CatalogState catalog, Moment moment, RowBuffer rows);

    /** Adds its rows for relations that are still being filled. They have no owner yet, so only superusers see them. */
    default void fillUnowned(CatalogState catalog, Moment moment, RowBuffer rows) {}

    /** Adds its rows for what is not in the catalog, as far as the session may see them. */
    default void fill(SessionFacts session, RowBuffer rows) {}
}
