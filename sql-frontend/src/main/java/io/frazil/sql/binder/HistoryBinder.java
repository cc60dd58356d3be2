package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.plan.History.Subject;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.StoredRelation;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds a relation's name in FROM, which may ask for a snapshot of its Iceberg table or for that table's metadata. */
final class HistoryBinder {
    private final Scope scope;
    private final Binding binding;
    private final StoredRelations stored;

    HistoryBinder(Scope scope) {
        this.scope = scope;
        binding = scope.binding();
        stored = new StoredRelations(binding);
    }

    Source bind(QualifiedName name, FromItem.@Nullable AsOf asOf) {
        Subject subject = subjectOf(name);
        Relation relation = stored.find(without(subject, name));
        if (subject == Subject.ROWS && asOf == null) {
            return stored.read(relation);
        }
        String asked = asOf == null ? subject.suffix() : clauseOf(asOf);
        if (!binding.catalog().hasHistory(relation.id()) || (subject == Subject.SNAPSHOTS && asOf != null)) {
            throw Errors.unsupported(name.position(), asked + " on " + Errors.quote(name))
                    .withHint("Only the rows and files of Iceberg sinks and Iceberg sources have earlier versions.");
        }
        if (binding.isMaintained()) {
            throw Errors.unsupported(name.position(), asked + " in a materialized view or sink")
                    .withHint("Use a plain view, or copy the rows with CREATE TABLE AS.");
        }
        StoredRelation.Past past = new StoredRelation.Past(subject, asOf == null ? null : version(asOf));
        return subject == Subject.ROWS ? stored.read(relation, past) : metadata(relation, name.name(), past);
    }

    /** A relation that really has such a name comes first. */
    private Subject subjectOf(QualifiedName name) {
        for (Subject subject : List.of(Subject.SNAPSHOTS, Subject.FILES)) {
            if (name.name().endsWith(subject.suffix())
                    && binding.catalog().relation(name).isEmpty()
                    && binding.catalog()
                            .relation(without(subject, name))
                            .filter(relation -> binding.catalog().hasHistory(relation.id()))
                            .isPresent()) {
                return subject;
            }
        }
        return Subject.ROWS;
    }

    private static QualifiedName without(Subject subject, QualifiedName name) {
        String relation =
                name.name().substring(0, name.name().length() - subject.suffix().length());
        return new QualifiedName(name.database(), name.schema(), relation, name.position());
    }

    private static String clauseOf(FromItem.AsOf asOf) {
        return asOf.version() ? "FOR SYSTEM_VERSION" : "FOR SYSTEM_TIME";
    }

    private RexNode version(FromItem.AsOf asOf) {
        TermBinder terms = new TermBinder(scope.in(Clause.AS_OF));
        Value value = terms.bind(asOf.value());
        if (!asOf.version()
                && (value.type().equals(SqlType.INT4) || value.type().equals(SqlType.INT8))) {
            // As in RisingWave, an integer is seconds since 1970.
            QualifiedName function =
                    new QualifiedName(null, TypeNames.BUILT_IN_SCHEMA, "to_timestamp", value.position());
            value = terms.bind(FunctionCall.of(function, List.of(asOf.value())));
        }
        RexNode version =
                scope.coercions().argument(value, asOf.version() ? SqlType.INT8 : SqlType.TIMESTAMPTZ, clauseOf(asOf));
        if (!Scalars.columnsOf(version).isEmpty()) {
            throw Errors.at(
                    value.position(),
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "argument of " + clauseOf(asOf) + " must not contain variables");
        }
        return version;
    }

    private Source metadata(Relation relation, String name, StoredRelation.Past past) {
        List<Field> fields = past.subject().columns();
        var rows = binding.algebra()
                .scan(new StoredRelation(relation.id(), Field.types(fields), Set.of(), List.of(), true, past));
        List<Column> columns = IntStream.range(0, fields.size())
                .mapToObj(i -> Column.of(fields.get(i).name(), rows.column(i)))
                .toList();
        return Source.of(rows, Range.of(name, columns));
    }
}
