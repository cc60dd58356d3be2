package io.frazil.engine.statement;

import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.access.Secrets;
import io.frazil.engine.statement.relation.Lookup;
import io.frazil.engine.statement.relation.Removal;
import io.frazil.engine.statement.relation.Schemas;
import io.frazil.engine.statement.table.Constraints;
import io.frazil.engine.statement.topic.TopicStatements;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** DROP of relations, schemas, secrets and topics. */
final class Drops {
    private Drops() {}

    static String drop(Definition.Drop statement, Execution execution) {
        String tag = "DROP " + statement.kind().keywords();
        execution.transaction().checkWritable(tag);
        if (statement.kind() == ObjectKind.SCHEMA) {
            statement
                    .names()
                    .forEach(name -> Schemas.drop(name.name(), statement.ifExists(), statement.cascade(), execution));
            return tag;
        }
        if (statement.kind() == ObjectKind.SECRET) {
            statement
                    .names()
                    .forEach(name ->
                            Secrets.drop(name.toString(), statement.ifExists(), statement.cascade(), execution));
            return tag;
        }
        if (statement.kind() == ObjectKind.TOPIC) {
            TopicStatements.drop(statement, execution);
            return tag;
        }
        List<CatalogEntry> named = new ArrayList<>();
        for (QualifiedName name : statement.names()) {
            Lookup.find(statement.kind(), name, statement.ifExists(), execution).ifPresent(named::add);
        }
        named.forEach(Constraints::refuseIfBacksConstraint);
        if (!named.isEmpty()) {
            Set<Long> ids = Removal.idsOf(named);
            String what = named.size() == 1 ? named.get(0).describe() : "desired object(s)";
            Removal.remove(what, ids, catalog -> catalog.dependants(ids), statement.cascade(), execution);
        }
        return tag;
    }
}
