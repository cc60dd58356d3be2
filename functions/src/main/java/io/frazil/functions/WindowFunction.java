package io.frazil.functions;

/** The functions that need OVER. {@code first_value} and {@code last_value} are aggregates, which work over frames too. */
public enum WindowFunction {
    @Windowing(value = "row_number() -> int8", doc = "The number of the row in its partition, from 1.")
    ROW_NUMBER,
    @Windowing(value = "rank() -> int8", doc = "The number of the first of the row's peers.")
    RANK,
    @Windowing(value = "dense_rank() -> int8", doc = "The number of the row's group of peers.")
    DENSE_RANK,
    @Windowing(value = "percent_rank() -> float8", doc = "(rank - 1) / (rows in the partition - 1).")
    PERCENT_RANK,
    @Windowing(value = "cume_dist() -> float8", doc = "The share of the partition up to the row's last peer.")
    CUME_DIST,
    @Windowing(value = "ntile(int4) -> int4", doc = "The row's bucket when the partition is cut into that many.")
    NTILE,
    @Windowing(
            value = {
                "lag(anyelement) -> anyelement",
                "lag(anyelement, int4) -> anyelement",
                "lag(anycompatible, int4, anycompatible) -> anycompatible"
            },
            doc = "The value one row, or that many rows, earlier in the partition; or else the default.")
    LAG,
    @Windowing(
            value = {
                "lead(anyelement) -> anyelement",
                "lead(anyelement, int4) -> anyelement",
                "lead(anycompatible, int4, anycompatible) -> anycompatible"
            },
            doc = "The value one row, or that many rows, later in the partition; or else the default.")
    LEAD,
    @Windowing(value = "nth_value(anyelement, int4) -> anyelement", doc = "The value in that row of the frame, from 1.")
    NTH_VALUE
}
