package io.frazil.engine;

import io.frazil.engine.epoch.Pace;
import java.time.Duration;

/**
 * How the engine as a whole is doing. Nothing in it tells of any one relation.
 *
 * @param epoch the number of the newest moment
 * @param staleness see {@link Pace#staleness}
 * @param memoryLimit the part of the server's memory that state, batches, transactions and queries share
 */
public record Vitals(
        long epoch,
        Pace.Tally epochs,
        Duration staleness,
        Pace.Tally checkpoints,
        long memoryUsed,
        long memoryLimit,
        long deadLetters) {}
