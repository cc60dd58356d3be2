package io.frazil.functions;

import static io.frazil.core.type.SqlType.BOOLEAN;
import static io.frazil.core.type.SqlType.FLOAT4;
import static io.frazil.core.type.SqlType.FLOAT8;
import static io.frazil.core.type.SqlType.INT2;
import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.NUMERIC;
import static io.frazil.core.type.SqlType.TEXT;
import static io.frazil.core.type.SqlType.UNKNOWN;
import static io.frazil.core.type.SqlType.VARCHAR;
import static io.frazil.core.type.SqlType.arrayOf;
import static io.frazil.functions.CastContext.ASSIGNMENT;
import static io.frazil.functions.CastContext.EXPLICIT;
import static io.frazil.functions.CastContext.IMPLICIT;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.form.TextForm;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.functions.library.Library;
import java.util.List;
import org.junit.jupiter.api.Test;

class FunctionRegistryTest {
    private static final SqlType PRICE = SqlType.numeric(12, 2);

    private final FunctionRegistry registry = Library.registry();

    @Test
    void argumentKeepsItsModifiersWhenItNeedsNoCast() {
        Resolution product = registry.resolveOperator("*", List.of(PRICE, INT4));
        assertThat(product.id()).isEqualTo("*(numeric,numeric)");
        assertThat(product.argumentTypes()).containsExactly(PRICE, NUMERIC);
        assertThat(product.resultType()).isEqualTo(NUMERIC);
    }

    @Test
    void polymorphicResultFollowsTheArguments() {
        assertThat(registry.resolveFunction("lag", List.of(INT4, INT4, NUMERIC)).resultType())
                .isEqualTo(NUMERIC);
        assertThat(registry.resolveFunction("max", List.of(arrayOf(INT8))).resultType())
                .isEqualTo(arrayOf(INT8));
        assertThat(registry.resolveFunction("max", List.of(VARCHAR)).resultType())
                .isEqualTo(TEXT);
        assertThatThrownBy(() -> registry.resolveFunction("lag", List.of(UNKNOWN)))
                .hasMessageStartingWith("could not determine polymorphic type");
    }

    @Test
    void internalFunctionsHaveNoSqlName() {
        assertThatThrownBy(() -> registry.resolveFunction("$relabel", List.of(INT4)))
                .hasMessage("function $relabel(integer) does not exist");
    }

    @Test
    void commonTypeIsTheWidestAndKeepsOnlySharedModifiers() {
        assertThat(registry.commonType("UNION", List.of(INT2, UNKNOWN, NUMERIC, INT8)))
                .isEqualTo(NUMERIC);
        assertThat(registry.commonType("UNION", List.of(NUMERIC, FLOAT4))).isEqualTo(FLOAT4);
        assertThat(registry.commonType("UNION", List.of(PRICE, PRICE))).isEqualTo(PRICE);
        assertThat(registry.commonType("UNION", List.of(PRICE, UNKNOWN))).isEqualTo(NUMERIC);
        assertThat(registry.commonType("UNION", List.of(UNKNOWN, UNKNOWN))).isEqualTo(TEXT);
        assertThat(registry.commonType("UNION", List.of(arrayOf(INT4), arrayOf(INT8))))
                .isEqualTo(arrayOf(INT8));
        assertThat(registry.commonType("UNION", List.of(pair(INT4, TEXT), pair(FLOAT8, VARCHAR))))
                .isEqualTo(pair(FLOAT8, TEXT));
        assertThatThrownBy(() -> registry.commonType("CASE", List.of(INT4, TEXT)))
                .hasMessage("CASE types integer and text cannot be matched");
        assertThatThrownBy(() -> registry.commonType("CASE", List.of(SqlType.UUID, SqlType.BYTEA)))
                .hasMessage("CASE could not convert type bytea to uuid");
    }

    @Test
    void comparisonCastsOnlyTheSideWithAnotherKeyForm() {
        assertThat(registry.comparisonTypes("=", INT2, INT8)).containsExactly(INT2, INT8);
        assertThat(registry.comparisonTypes("=", INT4, PRICE)).containsExactly(NUMERIC, PRICE);
        assertThat(registry.comparisonTypes("=", FLOAT4, NUMERIC)).containsExactly(FLOAT4, FLOAT8);
        assertThat(registry.comparisonTypes("=", PRICE, UNKNOWN)).containsExactly(PRICE, NUMERIC);
        assertThatThrownBy(() -> registry.comparisonTypes("<", TEXT, INT4))
                .hasMessage("operator does not exist: text < integer");
    }

    @Test
    void contextDecidesWhichCastsApply() {
        assertThat(registry.findCast(INT8, INT4, IMPLICIT)).isEmpty();
        assertThat(registry.findCast(INT8, INT4, ASSIGNMENT)).isPresent();
        assertThat(registry.findCast(INT4, TEXT, IMPLICIT)).isEmpty();
        assertThat(registry.findCast(INT4, TEXT, ASSIGNMENT)).isPresent();
        assertThat(registry.findCast(TEXT, INT4, ASSIGNMENT)).isEmpty();
        assertThat(registry.findCast(TEXT, INT4, EXPLICIT)).isPresent();
        assertThat(registry.findCast(INT8, BOOLEAN, EXPLICIT)).isEmpty();
    }

    @Test
    void assignmentRefusesWhatAnExplicitCastTruncates() {
        SqlType code = VARCHAR.withPrecision(2);
        assertThat(cast(TEXT, "été", code, EXPLICIT)).isEqualTo("ét");
        assertThat(cast(TEXT, "ét  ", code, ASSIGNMENT)).isEqualTo("ét");
        assertThatThrownBy(() -> cast(TEXT, "été", code, ASSIGNMENT))
                .hasMessage("value too long for type character varying(2)");
        assertThatThrownBy(() -> cast(arrayOf(TEXT), "{abc}", arrayOf(code), ASSIGNMENT))
                .hasMessageStartingWith("value too long");
    }

    @Test
    void structIsCastFieldByField() {
        assertThat(cast(pair(INT4, arrayOf(TEXT)), "(7,{1.005})", pair(PRICE, arrayOf(PRICE)), EXPLICIT))
                .isEqualTo("(7.00,{1.01})");
    }

    private String cast(SqlType from, String text, SqlType to, CastContext context) {
        Datum result = registry.cast(TextForm.parse(from, text, UTC), to, context, UTC);
        assertThat(result.type()).isEqualTo(to);
        return TextForm.show(result, UTC);
    }

    private static SqlType pair(SqlType first, SqlType second) {
        return SqlType.structOf(List.of(new Field("a", first), new Field("b", second)));
    }
}
