package io.frazil.engine.catalog;

import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import java.util.Set;

/**
 * A relation.
 *
 * @param statement the text that created it
 * @param dependencies the relations that its definition names
 */
public record CatalogEntry(
        long id, String schema, String name, Layout layout, String statement, Set<Long> dependencies, Body body) {
    public Relation.Kind kind() {
        return body.kind();
    }

    /** The relation as the binder sees it. */
    public Relation relation() {
        String query = body instanceof Body.PlainView view ? view.query() : null;
        return new Relation(id, schema, name, kind(), layout, body.appendOnly(), query);
    }

    /** The relations whose changes it is computed from, which are never plain views. */
    public Set<Long> inputs() {
        return body instanceof Body.Computed computed ? computed.plan().relations() : Set.of();
    }

    public CatalogEntry withBody(Body newBody) {
        return new CatalogEntry(id, schema, name, layout, statement, dependencies, newBody);
    }

    /** The name, with its schema unless that is the default one. */
    public String displayName() {
        return schema.equals(CatalogState.DEFAULT_SCHEMA) ? name : schema + "." + name;
    }

    /** The kind and name, as messages spell them. */
    public String describe() {
        return kind().noun() + " " + displayName();
    }
}
