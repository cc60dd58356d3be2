package io.frazil.functions.conditional;

import static io.frazil.core.type.SqlType.BOOLEAN;
import static io.frazil.core.type.SqlType.NUMERIC;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Resolution;
import io.frazil.functions.ScalarCaller;
import io.frazil.functions.library.Library;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantifiedTest {
    private static final SqlType NUMERICS = SqlType.arrayOf(NUMERIC);

    private final FunctionRegistry registry = Library.registry();

    @ParameterizedTest
    @CsvSource({"=, false", "<>, true"})
    void repeatedArrayGivesWhatAFirstScanDoes(String symbol, boolean all) {
        Resolution call = registry.resolveQuantified(symbol, all, NUMERIC, NUMERICS);
        ScalarCaller reused = new ScalarCaller(registry.newScalar(call.id(), call.argumentTypes(), BOOLEAN, UTC));
        for (String extra : List.of("NULL", "20", "21.0")) {
            Datum array = TextForm.parse(NUMERICS, "{30,1,12.00,4,25,6,17,8,9.5,10,29,2," + extra + "}", UTC);
            for (int i = 0; i <= 31; i++) {
                Datum value = i == 15 ? Datum.ofNull(NUMERIC) : TextForm.parse(NUMERIC, Integer.toString(i), UTC);
                Cell result = new Cell();
                reused.call(new Cell[] {value.toCell(), array.toCell()}, result);
                assertThat(Datum.of(BOOLEAN, result))
                        .isEqualTo(registry.call(call.id(), List.of(value, array), BOOLEAN, UTC));
            }
        }
    }
}
