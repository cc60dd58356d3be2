package io.frazil.sql.binder;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.core.value.NamedOid;
import io.frazil.functions.CastContext;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The functions of the clock, the session and the statement's types, which the registry cannot know. */
final class ContextFunctions {
    private final Binding binding;
    private final Coercions coercions;
    private final int position;

    ContextFunctions(Binding binding, int position) {
        this.binding = binding;
        this.coercions = binding.coercions();
        this.position = position;
    }

    /** Whether a term is just {@code proctime()}. */
    static boolean isProcessingTime(Term term) {
        return term instanceof FunctionCall call
                && call.name().name().equals("proctime")
                && call.equals(FunctionCall.of(call.name(), List.of()));
    }

    /** The call, or null if it is not one of these. */
    @Nullable
    RexNode call(String name, List<Value> arguments) {
        return arguments.isEmpty() ? withoutArguments(name) : withArguments(name, arguments);
    }

    private @Nullable RexNode withoutArguments(String name) {
        return switch (name) {
            case "now", "transaction_timestamp", "statement_timestamp", "current_timestamp" -> Scalars.now();
            case "current_date" -> now(SqlType.DATE);
            case "localtimestamp" -> now(SqlType.TIMESTAMP);
            case "localtime" -> now(SqlType.TIME);
            case "session_user" -> name(binding.session().sessionUser());
            case "current_user", "current_role", "user" ->
                name(binding.session().user());
            case "current_database", "current_catalog" -> name(binding.session().database());
            case "current_schema" ->
                name(binding.session().searchPath().stream().findFirst().orElse(null));
            case "version" -> Scalars.constant(Datum.ofText(binding.catalog().version()));
            case "current_time" ->
                throw Errors.unsupported(position, "current_time").withHint("Use localtime.");
            case "proctime" ->
                throw Errors.unsupported(position, "proctime() in this place")
                        .withHint("It can define a generated column, or follow FOR SYSTEM_TIME AS OF. Use now().");
            default -> null;
        };
    }

    private @Nullable RexNode withArguments(String name, List<Value> arguments) {
        Value first = arguments.get(0);

        if (arguments.size() > 1) {
            return null;
        }
        return switch (name) {
            case "current_timestamp" -> now("timestamptz", first);
            case "localtimestamp" -> now("timestamp", first);
            case "localtime" -> now("time", first);
            case "current_time" -> withoutArguments(name);
            case "current_schemas" -> schemas(isTrue(first, name));
            case "pg_typeof" -> typeOf(first);
            case "age" -> age(first);
            default -> null;
        };
    }

    private RexNode now(SqlType type) {
        return coercions.cast(new Value(Scalars.now(), position), type, CastContext.EXPLICIT);
    }

    private RexNode now(String type, Value precision) {
        int digits = (int) constant(precision, SqlType.INT4, type).toCell().getLong();
        return now(TypeNames.resolve(new TypeName.Named(QualifiedName.of(type, position), List.of(digits))));
    }

    /** The age at midnight today. */
    private @Nullable RexNode age(Value birth) {
        if (!birth.is(TypeKind.DATE) && !birth.is(TypeKind.TIMESTAMP) && !birth.is(TypeKind.TIMESTAMPTZ)) {
            return null;
        }
        List<Value> arguments = List.of(birth.with(now(SqlType.DATE)), birth);
        return coercions.call(binding.functions().resolveFunction("age", Value.types(arguments)), arguments);
    }

    private RexNode schemas(boolean withImplicit) {
        List<String> schemas = new ArrayList<>(binding.session().searchPath());
        if (withImplicit && !schemas.contains(TypeNames.BUILT_IN_SCHEMA)) {
            schemas.add(0, TypeNames.BUILT_IN_SCHEMA);
        }
        return ConstructorBinder.array(
                schemas.stream().map(ContextFunctions::name).toList(), SqlType.NAME);
    }

    private boolean isTrue(Value flag, String function) {
        return constant(flag, SqlType.BOOLEAN, function).equals(Datum.ofBoolean(true));
    }

    private Datum constant(Value argument, SqlType type, String function) {
        return new DirectExpressions(binding)
                .constant(argument.with(coercions.argument(argument, type, function)), "an argument of " + function);
    }

    private static RexNode name(@Nullable String value) {
        return Scalars.constant(
                value == null ? Datum.ofNull(SqlType.NAME) : Datum.ofBytes(SqlType.NAME, Bytes.ofUtf8(value)));
    }

    private static RexNode typeOf(Value value) {
        Bytes named = NamedOid.write(value.type().oid(), Errors.show(value.type()), new Bytes());
        return Scalars.constant(Datum.ofBytes(SqlType.of(TypeKind.REGTYPE), named));
    }
}
