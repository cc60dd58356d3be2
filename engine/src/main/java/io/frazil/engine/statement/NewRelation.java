package io.frazil.engine.statement;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.QualifiedName;
import java.util.Optional;
import java.util.Set;

/** A name that is free for a CREATE to use. */
record NewRelation(String schema, String name, String statement, Execution execution) {
    /** Checks that {@code command} may create a relation of this name. Gives nothing if IF NOT EXISTS skips it. */
    static Optional<NewRelation> claim(
            String command, QualifiedName name, boolean ifNotExists, String statement, Execution execution) {
        execution.transaction().checkWritable(command);
        execution.transaction().checkDiskSpace();
        String schema = execution.names().creationSchema(name);
        if (execution.catalog().find(schema, name.name()).isEmpty()) {
            return Optional.of(new NewRelation(schema, name.name(), statement, execution));
        }
        SqlException exists = CatalogState.alreadyExists(name.name());
        if (!ifNotExists) {
            throw exists;
        }
        execution
                .session()
                .notice(new Notice(
                        Notice.Severity.NOTICE, SqlState.DUPLICATE_TABLE, exists.getMessage() + ", skipping"));
        return Optional.empty();
    }

    /** The relation that has the name which a CREATE would use. */
    static Optional<CatalogEntry> holder(QualifiedName name, Execution execution) {
        return execution.catalog().find(execution.names().creationSchema(name), name.name());
    }

    /** Checks that {@code command} may create a relation to take the place of another. */
    static NewRelation replacing(String command, CatalogEntry old, String statement, Execution execution) {
        execution.transaction().checkWritable(command);
        execution.transaction().checkDiskSpace();
        return new NewRelation(old.schema(), old.name(), statement, execution);
    }

    static void refuseTemporary(boolean temporary) {
        if (temporary) {
            throw SqlException.unsupported("a temporary relation");
        }
    }

    CatalogEntry entry(Layout layout, Set<Long> dependencies, Body body) {
        long id = execution.services().loop().identifiers().newRelation();
        return execution
                .services()
                .json()
                .asStored(CatalogEntry.of(id, schema, name, layout, statement, dependencies, body)
                        .withNamings(execution.names()::entry));
    }
}
