package io.frazil.engine.function;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.NamedOid;
import io.frazil.engine.session.QueryContext;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.functions.CallSite;
import java.util.Optional;

/** What the functions that read the running query's context have in common. */
public abstract class QueryFunction {
    final CallSite site;

    QueryFunction(CallSite site) {
        this.site = site;
    }

    final QueryContext context() {
        return site.facts(QueryContext.class);
    }

    final Inventory inventory() {
        return context().inventory();
    }

    /** The object of some kind that an argument means, by OID or by name as its type says. */
    final Optional<NamedObject> object(TypeKind kind, Cell value, int argument) {
        ObjectNames names = new ObjectNames(inventory(), kind);
        SqlType type = site.argumentType(argument);
        if (type.isWord() || type.kind().isNamedOid()) {
            return names.find(type.isWord() ? value.getLong() : NamedOid.oid(value.bytes()));
        }
        return Optional.of(names.parse(value.bytes().toString()));
    }

    final Optional<ListedRelation> relation(Cell value, int argument) {
        return object(TypeKind.REGCLASS, value, argument)
                .flatMap(found -> inventory().relations().find(found.oid()));
    }

    static SqlException missingColumn(String column, String relation) {
        return new SqlException(
                SqlState.UNDEFINED_COLUMN, "column \"" + column + "\" of relation \"" + relation + "\" does not exist");
    }

    static void giveText(Optional<String> text, Cell out) {
        text.ifPresentOrElse(present -> out.startBytes().appendUtf8(present), out::setNull);
    }

    static void giveTruth(Optional<Boolean> truth, Cell out) {
        truth.ifPresentOrElse(out::setBoolean, out::setNull);
    }

    static void giveNumber(Optional<Long> number, Cell out) {
        number.ifPresentOrElse(out::setLong, out::setNull);
    }
}
