package io.frazil.functions;

import static java.util.stream.Collectors.joining;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One overload of a function, operator or cast: its signature, and what its annotation says of it. Immutable. */
public final class SqlFunction {
    private final Signature signature;
    private final FunctionKind kind;
    private final Volatility volatility;
    private final String doc;
    private final Annotation annotation;
    private final Member member;

    private SqlFunction(
            String signature,
            FunctionKind kind,
            Volatility volatility,
            String doc,
            Annotation annotation,
            Member member) {
        this.signature = Signature.parse(signature);
        this.kind = kind;
        this.volatility = volatility;
        this.doc = doc;
        this.annotation = annotation;
        this.member = member;
    }

    /** The functions that a class declares, in no particular order. */
    public static List<SqlFunction> declaredIn(Class<?> owner) {
        List<SqlFunction> found = new ArrayList<>();
        for (Method method : owner.getDeclaredMethods()) {
            for (Annotation annotation : method.getDeclaredAnnotations()) {
                collect(annotation, method, found);
            }
        }
        if (owner.isEnum()) {
            for (Field constant : owner.getFields()) {
                collect(constant.getAnnotation(Windowing.class), constant, found);
            }
        }
        return found;
    }

    private static void collect(Annotation annotation, Member member, List<SqlFunction> found) {
        if (annotation instanceof Scalar scalar) {
            for (String text : scalar.value()) {
                found.add(
                        new SqlFunction(text, FunctionKind.SCALAR, scalar.volatility(), scalar.doc(), scalar, member));
            }
        } else if (annotation instanceof Cast cast) {
            for (String conversion : cast.value()) {
                String text = Casts.signatureOf(conversion);
                found.add(new SqlFunction(text, FunctionKind.SCALAR, cast.volatility(), "", cast, member));
            }
        } else if (annotation instanceof Aggregation aggregate) {
            FunctionKind kind = aggregate.withinGroup() ? FunctionKind.ORDERED_SET : FunctionKind.AGGREGATE;
            for (String text : aggregate.value()) {
                found.add(new SqlFunction(text, kind, aggregate.volatility(), aggregate.doc(), aggregate, member));
            }
        } else if (annotation instanceof SetReturning set) {
            for (String text : set.value()) {
                found.add(new SqlFunction(text, FunctionKind.SET_RETURNING, set.volatility(), set.doc(), set, member));
            }
        } else if (annotation instanceof Windowing window) {
            for (String text : window.value()) {
                found.add(
                        new SqlFunction(text, FunctionKind.WINDOW, Volatility.IMMUTABLE, window.doc(), window, member));
            }
        }
    }

    /** What plans call it, such as {@code +(int4,int4)}. */
    public String id() {
        return signature.id();
    }

    /** Its SQL name or operator symbol. */
    public String name() {
        return signature.name();
    }

    public FunctionKind kind() {
        return kind;
    }

    public Volatility volatility() {
        return volatility;
    }

    /** Whether SQL has no name for it. */
    public boolean isInternal() {
        return name().startsWith("$");
    }

    /** Whether any null argument makes a scalar function null, or a set-returning function empty. */
    public boolean isStrict() {
        return annotation instanceof Cast
                || (annotation instanceof Scalar scalar && !scalar.acceptsNull())
                || (annotation instanceof SetReturning set && !set.acceptsNull());
    }

    /** Whether some arguments might make it raise an error. */
    public boolean canFail() {
        return !(annotation instanceof Scalar scalar && scalar.total())
                && !(annotation instanceof Cast cast && cast.total());
    }

    /** For an aggregate, what its accumulator can be fed. */
    public Retraction retraction() {
        return ((Aggregation) annotation).retraction();
    }

    /** For an aggregate, whether its accumulators can be merged. */
    public boolean merges() {
        return ((Aggregation) annotation).merges();
    }

    /** For a function of kind {@link FunctionKind#WINDOW}, which one it is. */
    public WindowFunction windowFunction() {
        return WindowFunction.valueOf(member.getName());
    }

    /** The name that a set-returning function gives its column in FROM whatever its alias, if it has one. */
    public Optional<String> columnName() {
        return annotation instanceof SetReturning set && !set.column().isEmpty()
                ? Optional.of(set.column())
                : Optional.empty();
    }

    /** Its sentence in the manual, which is empty if another overload has it. */
    public String doc() {
        return doc;
    }

    /** The parameters as the manual shows them. */
    public String describeParameters() {
        String list = signature.parameters().stream().map(TypePattern::toString).collect(joining(", "));
        return signature.variadic() ? list + ", ..." : list;
    }

    /** The result type as the manual shows it. */
    public String describeResult() {
        return signature.result().toString();
    }

    /** PostgreSQL's OIDs for the types of the parameters. */
    public List<Integer> parameterOids() {
        return signature.parameters().stream().map(TypePattern::oid).toList();
    }

    public int resultOid() {
        return signature.result().oid();
    }

    /** Whether the last parameter stands for one or more arguments. */
    public boolean isVariadic() {
        return signature.variadic();
    }

    Signature signature() {
        return signature;
    }

    CastContext castContext() {
        return ((Cast) annotation).context();
    }

    Method method() {
        return (Method) member;
    }

    @Override
    public String toString() {
        return id();
    }
}
