package io.frazil.iceberg.scan;

import io.frazil.iceberg.decode.ParquetFooter.RowGroup;
import io.frazil.iceberg.decode.Projection;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;

/** Tells from their statistics which files and row groups a filter cannot match. Thread-safe. */
final class MetricsFilter {
    static final MetricsFilter ALL = new MetricsFilter(new Schema(), Expressions.alwaysTrue());

    private final InclusiveMetricsEvaluator evaluator;
    private final boolean matchesAll;

    MetricsFilter(Schema schema, Expression filter) {
        evaluator = new InclusiveMetricsEvaluator(schema, filter);
        matchesAll = filter.op() == Expression.Operation.TRUE;
    }

    boolean mayMatch(ContentFile<?> file) {
        return matchesAll || evaluator.eval(file);
    }

    boolean mayMatch(RowGroup group, Projection projection) {
        // The evaluator takes statistics only as those of a file.
        return matchesAll
                || evaluator.eval(DataFiles.builder(PartitionSpec.unpartitioned())
                        .withPath("row group")
                        .withFormat(FileFormat.PARQUET)
                        .withFileSizeInBytes(0)
                        .withMetrics(group.metrics(projection))
                        .build());
    }
}
