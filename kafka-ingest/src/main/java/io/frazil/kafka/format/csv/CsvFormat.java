package io.frazil.kafka.format.csv;

import io.frazil.core.option.Options;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.format.value.EpochUnit;
import java.util.List;

/** {@code ENCODE CSV}. */
public final class CsvFormat implements Format {
    private static final String DELIMITER = "delimiter";
    private static final String WITHOUT_HEADER = "without_header";

    private final char delimiter;
    private final boolean mayHaveHeader;
    private final EpochUnit unit;
    private final int requiredFields;

    private CsvFormat(Options options, ReaderSchema expected) {
        options.check(List.of(DELIMITER, WITHOUT_HEADER, EpochUnit.OPTION), List.of());
        String given = options.text(DELIMITER).orElse(",").replace("\\t", "\t");
        if (given.length() != 1 || "\"\r\n".contains(given)) {
            throw options.invalid(DELIMITER, "one character other than a quote or a line break");
        }
        delimiter = given.charAt(0);
        mayHaveHeader = !options.flag(WITHOUT_HEADER).orElse(false);
        unit = EpochUnit.of(options);
        requiredFields = expected.fields();
    }

    public static CsvFormat of(Options options, ReaderSchema expected) {
        return new CsvFormat(options, expected);
    }

    @Override
    public Decoder newDecoder(FieldValues target, SchemaCursor schemas) {
        return new CsvDecoder(target, new Rows(delimiter), mayHaveHeader, requiredFields, unit);
    }
}
