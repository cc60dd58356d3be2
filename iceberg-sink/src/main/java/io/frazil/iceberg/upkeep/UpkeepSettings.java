package io.frazil.iceberg.upkeep;

import io.frazil.core.option.Options;
import java.time.Duration;
import java.util.List;

/**
 * Which upkeep a table gets.
 *
 * @param compacts whether small files, deletes and manifests are merged
 * @param maxAgeMillis how far back the table can be read, if snapshots expire
 * @param thinAfter how many of the newest snapshots are kept whole, if older ones are thinned out. Otherwise 0
 */
public record UpkeepSettings(boolean compacts, boolean expires, long maxAgeMillis, int thinAfter) {
    private static final String COMPACTION = "enable_compaction";
    private static final String EXPIRATION = "enable_snapshot_expiration";
    private static final String MAX_AGE = "snapshot_expiration_max_age_millis";
    private static final String THIN_AFTER = "snapshot_expiration_thin_after";
    private static final Duration LONGEST_AGE = Duration.ofDays(36_600);

    public static final List<String> OPTIONS = List.of(COMPACTION, EXPIRATION, MAX_AGE, THIN_AFTER);
    public static final UpkeepSettings DEFAULT =
            new UpkeepSettings(true, true, Duration.ofDays(5).toMillis(), 1000);
    public static final UpkeepSettings WITHOUT_EXPIRY = new UpkeepSettings(true, false, DEFAULT.maxAgeMillis, 0);

    public static UpkeepSettings of(Options options) {
        return new UpkeepSettings(
                options.flag(COMPACTION).orElse(DEFAULT.compacts),
                options.flag(EXPIRATION).orElse(DEFAULT.expires),
                options.integer(MAX_AGE, 0, LONGEST_AGE.toMillis()).orElse(DEFAULT.maxAgeMillis),
                options.integer(THIN_AFTER, 0, Integer.MAX_VALUE)
                        .map(Long::intValue)
                        .orElse(DEFAULT.thinAfter));
    }
}
