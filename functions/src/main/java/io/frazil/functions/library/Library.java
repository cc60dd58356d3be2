package io.frazil.functions.library;

import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.SqlFunction;
import io.frazil.functions.WindowFunction;
import io.frazil.functions.aggregate.ApproximateDistinct;
import io.frazil.functions.aggregate.BitCounts;
import io.frazil.functions.aggregate.ChosenValue;
import io.frazil.functions.aggregate.CollectedRows;
import io.frazil.functions.aggregate.Count;
import io.frazil.functions.aggregate.FloatSum;
import io.frazil.functions.aggregate.FloatVariance;
import io.frazil.functions.aggregate.IntegerSum;
import io.frazil.functions.aggregate.IntervalSum;
import io.frazil.functions.aggregate.Mode;
import io.frazil.functions.aggregate.NumericSum;
import io.frazil.functions.aggregate.NumericVariance;
import io.frazil.functions.aggregate.Percentile;
import io.frazil.functions.aggregate.Regression;
import io.frazil.functions.aggregate.StringAggregate;
import io.frazil.functions.array.ArrayEditing;
import io.frazil.functions.array.ArrayExpansion;
import io.frazil.functions.array.ArraySearch;
import io.frazil.functions.array.ArrayShape;
import io.frazil.functions.array.ArrayStrings;
import io.frazil.functions.array.Composites;
import io.frazil.functions.array.Vectors;
import io.frazil.functions.binary.CharacterSets;
import io.frazil.functions.binary.Digests;
import io.frazil.functions.binary.Encodings;
import io.frazil.functions.binary.RawBytes;
import io.frazil.functions.cast.CharacterCasts;
import io.frazil.functions.cast.FromText;
import io.frazil.functions.cast.MemberCasts;
import io.frazil.functions.cast.Modifiers;
import io.frazil.functions.cast.NumberCasts;
import io.frazil.functions.cast.OidCasts;
import io.frazil.functions.cast.ToText;
import io.frazil.functions.conditional.CheckConstraint;
import io.frazil.functions.conditional.Conditionals;
import io.frazil.functions.conditional.Quantified;
import io.frazil.functions.format.ByteCounts;
import io.frazil.functions.format.DatePrinter;
import io.frazil.functions.format.DateReader;
import io.frazil.functions.format.NumberPrinter;
import io.frazil.functions.format.NumberReader;
import io.frazil.functions.json.JsonAccess;
import io.frazil.functions.json.JsonAggregates;
import io.frazil.functions.json.JsonCasts;
import io.frazil.functions.json.JsonConstruction;
import io.frazil.functions.json.JsonContainment;
import io.frazil.functions.json.JsonEditing;
import io.frazil.functions.json.JsonExpansion;
import io.frazil.functions.json.JsonPathEditing;
import io.frazil.functions.json.JsonRecords;
import io.frazil.functions.json.TextJsonAccess;
import io.frazil.functions.json.TextJsonConstruction;
import io.frazil.functions.json.TextJsonExpansion;
import io.frazil.functions.jsonpath.PathFunctions;
import io.frazil.functions.math.Bitwise;
import io.frazil.functions.math.DegreeTrigonometry;
import io.frazil.functions.math.FloatArithmetic;
import io.frazil.functions.math.FloatPowers;
import io.frazil.functions.math.IntegerArithmetic;
import io.frazil.functions.math.IntegerSeries;
import io.frazil.functions.math.NumericArithmetic;
import io.frazil.functions.math.NumericPowers;
import io.frazil.functions.math.NumericSeries;
import io.frazil.functions.math.Trigonometry;
import io.frazil.functions.math.WidthBucket;
import io.frazil.functions.pattern.Like;
import io.frazil.functions.pattern.RegexFunctions;
import io.frazil.functions.pattern.RegexMatches;
import io.frazil.functions.pattern.RegexSplit;
import io.frazil.functions.pattern.SimilarTo;
import io.frazil.functions.text.CodePoints;
import io.frazil.functions.text.Concatenation;
import io.frazil.functions.text.Identifiers;
import io.frazil.functions.text.Quoting;
import io.frazil.functions.text.Rewriting;
import io.frazil.functions.text.Search;
import io.frazil.functions.text.Slicing;
import io.frazil.functions.text.StringFields;
import io.frazil.functions.time.DateArithmetic;
import io.frazil.functions.time.Extraction;
import io.frazil.functions.time.IntervalArithmetic;
import io.frazil.functions.time.Overlap;
import io.frazil.functions.time.TemporalCasts;
import io.frazil.functions.time.TemporalConstructors;
import io.frazil.functions.time.TimestampArithmetic;
import io.frazil.functions.time.TimestampSeries;
import io.frazil.functions.time.Truncation;
import io.frazil.functions.time.ZoneConversion;
import java.util.ArrayList;
import java.util.List;

/** The functions that Frazil comes with. */
public final class Library {
    /** Every class that declares functions, under its heading in the manual. */
    static final List<Chapter> CHAPTERS = List.of(
            new Chapter(
                    "Casts",
                    NumberCasts.class,
                    CharacterCasts.class,
                    OidCasts.class,
                    Modifiers.class,
                    ToText.class,
                    FromText.class,
                    MemberCasts.class),
            new Chapter(
                    "Mathematics",
                    IntegerArithmetic.class,
                    FloatArithmetic.class,
                    NumericArithmetic.class,
                    Bitwise.class,
                    FloatPowers.class,
                    NumericPowers.class,
                    Trigonometry.class,
                    DegreeTrigonometry.class,
                    WidthBucket.class,
                    IntegerSeries.class,
                    NumericSeries.class),
            new Chapter(
                    "Strings",
                    Slicing.class,
                    Search.class,
                    Rewriting.class,
                    Concatenation.class,
                    Quoting.class,
                    Identifiers.class,
                    CodePoints.class,
                    StringFields.class),
            new Chapter("Binary strings", Encodings.class, CharacterSets.class, Digests.class, RawBytes.class),
            new Chapter(
                    "Patterns",
                    Like.class,
                    SimilarTo.class,
                    RegexFunctions.class,
                    RegexMatches.class,
                    RegexSplit.class),
            new Chapter("Conditionals", Conditionals.class, Quantified.class, CheckConstraint.class),
            new Chapter(
                    "Dates and times",
                    DateArithmetic.class,
                    TimestampArithmetic.class,
                    IntervalArithmetic.class,
                    TemporalCasts.class,
                    Extraction.class,
                    Truncation.class,
                    ZoneConversion.class,
                    TemporalConstructors.class,
                    Overlap.class,
                    TimestampSeries.class),
            new Chapter(
                    "Formatting",
                    DatePrinter.class,
                    DateReader.class,
                    NumberPrinter.class,
                    NumberReader.class,
                    ByteCounts.class),
            new Chapter(
                    "JSON",
                    JsonAccess.class,
                    JsonContainment.class,
                    JsonEditing.class,
                    JsonPathEditing.class,
                    JsonConstruction.class,
                    JsonCasts.class,
                    JsonExpansion.class,
                    JsonRecords.class,
                    JsonAggregates.class,
                    TextJsonAccess.class,
                    TextJsonConstruction.class,
                    TextJsonExpansion.class,
                    PathFunctions.class),
            new Chapter(
                    "Arrays",
                    Composites.class,
                    ArrayShape.class,
                    Vectors.class,
                    ArrayEditing.class,
                    ArraySearch.class,
                    ArrayStrings.class,
                    ArrayExpansion.class),
            new Chapter(
                    "Aggregates",
                    Count.class,
                    IntegerSum.class,
                    NumericSum.class,
                    FloatSum.class,
                    IntervalSum.class,
                    ChosenValue.class,
                    BitCounts.class,
                    StringAggregate.class,
                    CollectedRows.class,
                    ApproximateDistinct.class,
                    NumericVariance.class,
                    FloatVariance.class,
                    Regression.class,
                    Percentile.class,
                    Mode.class),
            new Chapter("Window functions", WindowFunction.class));

    private static final FunctionRegistry REGISTRY = build();

    private Library() {}

    /** The registry of them all, which is built once. */
    public static FunctionRegistry registry() {
        return REGISTRY;
    }

    private static FunctionRegistry build() {
        List<SqlFunction> functions = new ArrayList<>();
        for (Chapter chapter : CHAPTERS) {
            functions.addAll(chapter.functions());
        }
        return new FunctionRegistry(functions);
    }

    /** Classes whose functions the manual lists together. */
    record Chapter(String title, List<Class<?>> classes) {
        Chapter(String title, Class<?>... classes) {
            this(title, List.of(classes));
        }

        List<SqlFunction> functions() {
            List<SqlFunction> functions = new ArrayList<>();
            for (Class<?> owner : classes) {
                functions.addAll(SqlFunction.declaredIn(owner));
            }
            return functions;
        }
    }
}
