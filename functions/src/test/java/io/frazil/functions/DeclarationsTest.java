package io.frazil.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.type.TypeKind;
import io.frazil.functions.library.Library;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import org.junit.jupiter.api.Test;

/** The compiler cannot see that a method fits the signatures in its annotation, so this does. */
class DeclarationsTest {
    private final Collection<SqlFunction> functions = Library.registry().functions();

    @Test
    void scalarMethodsFitTheirSignatures() {
        assertThat(functions)
                .filteredOn(function -> function.kind() == FunctionKind.SCALAR)
                .allSatisfy(function -> {
                    Signature signature = function.signature();
                    ScalarCode code = ScalarCode.of(function.method(), null, false);
                    int fixed = signature.parameters().size() - (signature.variadic() ? 1 : 0);
                    assertThat(
                                    code.variadic()
                                            ? code.parameters().size() <= fixed
                                            : code.parameters().size()
                                                    == signature.parameters().size())
                            .isTrue();
                    for (int i = 0; i < code.parameters().size(); i++) {
                        assertThat(carries(code.parameters().get(i), signature.parameter(i)))
                                .as("argument %d", i)
                                .isTrue();
                    }
                    assertThat(carries(code.result(), signature.result()))
                            .as("result")
                            .isTrue();
                });
    }

    @Test
    void generatedCodeCanReachEveryMethod() {
        assertThat(functions)
                .filteredOn(function -> function.kind() != FunctionKind.WINDOW)
                .allSatisfy(function -> {
                    Method method = function.method();
                    assertThat(Modifier.isPublic(method.getModifiers()
                                    & method.getDeclaringClass().getModifiers()))
                            .isTrue();
                    if (!Modifier.isStatic(method.getModifiers())) {
                        assertThat(function.kind()).isEqualTo(FunctionKind.SCALAR);
                        assertThat(method.getDeclaringClass().getConstructors()).hasSize(1);
                    }
                });
    }

    private static boolean carries(Carrier carrier, TypePattern pattern) {
        if (!(pattern instanceof TypePattern.Exact exact)) {
            return carrier == Carrier.CELL || carrier == Carrier.BYTES;
        }
        TypeKind kind = exact.type().kind();
        boolean floating = kind == TypeKind.FLOAT4 || kind == TypeKind.FLOAT8;
        return switch (carrier) {
            case LONG -> kind.isWord() && !floating;
            case DOUBLE -> floating;
            case BOOLEAN -> kind == TypeKind.BOOLEAN;
            case BYTES -> !kind.isWord();
            case DECIMAL -> kind == TypeKind.NUMERIC;
            case INTERVAL -> kind == TypeKind.INTERVAL;
            case CELL -> true;
        };
    }
}
