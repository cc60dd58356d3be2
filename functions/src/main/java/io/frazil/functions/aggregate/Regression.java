package io.frazil.functions.aggregate;

import static io.frazil.functions.Retraction.INVERTIBLE;

import io.frazil.core.batch.Column;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import org.jspecify.annotations.Nullable;

/** Statistics of pairs, written (y, x), from exact sums. A row counts only if neither value is null. */
public final class Regression extends CompositeStore implements Accumulator {
    private final FloatTotals xs = keep(new FloatTotals());
    private final FloatTotals ys = keep(new FloatTotals());
    private final FloatTotals xSquares = keep(new FloatTotals());
    private final FloatTotals ySquares = keep(new FloatTotals());
    private final FloatTotals products = keep(new FloatTotals());
    private final Formula formula;

    private Regression(Formula formula) {
        this.formula = formula;
    }

    @Aggregation(
            value = "covar_pop(float8, float8) -> float8",
            retraction = INVERTIBLE,
            doc = "The covariance of a population.")
    public static Accumulator populationCovariance() {
        return new Regression(sums -> sums.xy() / sums.count());
    }

    @Aggregation(
            value = "covar_samp(float8, float8) -> float8",
            retraction = INVERTIBLE,
            doc = "The covariance of a sample.")
    public static Accumulator sampleCovariance() {
        return new Regression(sums -> sums.count() < 2 ? null : sums.xy() / (sums.count() - 1));
    }

    @Aggregation(
            value = "corr(float8, float8) -> float8",
            retraction = INVERTIBLE,
            doc = "The correlation coefficient.")
    public static Accumulator correlation() {
        return new Regression(
                sums -> sums.xx() == 0 || sums.yy() == 0 ? null : sums.xy() / Math.sqrt(sums.xx() * sums.yy()));
    }

    @Aggregation(
            value = "regr_slope(float8, float8) -> float8",
            retraction = INVERTIBLE,
            doc = "The slope of the least-squares line through the pairs (y, x).")
    public static Accumulator slope() {
        return new Regression(sums -> sums.xx() == 0 ? null : sums.xy() / sums.xx());
    }

    @Aggregation(
            value = "regr_intercept(float8, float8) -> float8",
            retraction = INVERTIBLE,
            doc = "The y of the least-squares line where x is 0.")
    public static Accumulator intercept() {
        return new Regression(
                sums -> sums.xx() == 0 ? null : (sums.y() - sums.x() * sums.xy() / sums.xx()) / sums.count());
    }

    @Aggregation(
            value = "regr_r2(float8, float8) -> float8",
            retraction = INVERTIBLE,
            doc = "The square of the correlation coefficient.")
    public static Accumulator determination() {
        return new Regression(
                sums -> sums.xx() == 0 ? null : sums.yy() == 0 ? 1 : sums.xy() * sums.xy() / (sums.xx() * sums.yy()));
    }

    @Aggregation(value = "regr_avgx(float8, float8) -> float8", retraction = INVERTIBLE, doc = "The mean of x.")
    public static Accumulator meanOfX() {
        return new Regression(sums -> sums.x() / sums.count());
    }

    @Aggregation(value = "regr_avgy(float8, float8) -> float8", retraction = INVERTIBLE, doc = "The mean of y.")
    public static Accumulator meanOfY() {
        return new Regression(sums -> sums.y() / sums.count());
    }

    @Aggregation(
            value = "regr_sxx(float8, float8) -> float8",
            retraction = INVERTIBLE,
            doc = "The sum of the squared deviations of x.")
    public static Accumulator squaresOfX() {
        return new Regression(Sums::xx);
    }

    @Aggregation(
            value = "regr_syy(float8, float8) -> float8",
            retraction = INVERTIBLE,
            doc = "The sum of the squared deviations of y.")
    public static Accumulator squaresOfY() {
        return new Regression(Sums::yy);
    }

    @Aggregation(
            value = "regr_sxy(float8, float8) -> float8",
            retraction = INVERTIBLE,
            doc = "The sum of the products of the deviations of x and y.")
    public static Accumulator productsOfXAndY() {
        return new Regression(Sums::xy);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (arguments[0].isNull(row) || arguments[1].isNull(row)) {
            return;
        }
        double y = arguments[0].getDouble(row);
        double x = arguments[1].getDouble(row);
        xs.add(group, x, weight);
        ys.add(group, y, weight);
        xSquares.addProduct(group, x, x, weight);
        ySquares.addProduct(group, y, y, weight);
        products.addProduct(group, x, y, weight);
    }

    @Override
    public void result(int group, Cell out) {
        Double result = xs.count(group) == 0 ? null : formula.apply(sums(group));
        if (result == null) {
            out.setNull();
        } else {
            out.setDouble(result);
        }
    }

    private Sums sums(int group) {
        return new Sums(
                (double) xs.count(group),
                xs.sum(group),
                ys.sum(group),
                FloatVariance.sumOfDeviationProducts(group, xs, xs, xSquares),
                FloatVariance.sumOfDeviationProducts(group, ys, ys, ySquares),
                FloatVariance.sumOfDeviationProducts(group, xs, ys, products));
    }

    /** The sums of the values, and of the products of their deviations from the means. */
    private record Sums(double count, double x, double y, double xx, double yy, double xy) {}

    private interface Formula {
        @Nullable
        Double apply(Sums sums);
    }
}
