package io.frazil.sqllogictest.simulation;

import static net.bytebuddy.matcher.ElementMatchers.isDeclaredBy;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.util.List;
import java.util.stream.LongStream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.MemberSubstitution;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.implementation.StubMethod;
import org.junit.jupiter.api.Test;

final class SimulationTest {
    @Test
    void thePromisesHoldUnderFaults() throws Exception {
        assertThat(Simulations.failuresOf(LongStream.rangeClosed(1, 200).toArray()))
                .isEmpty();
    }

    @Test
    void aLogThatDoesNotFsyncIsCaught() throws Exception {
        DynamicType mutant = new ByteBuddy()
                .redefine(SegmentedLog.class)
                .visit(MemberSubstitution.strict()
                        .method(named("sync").and(isDeclaredBy(Storage.class)))
                        .stub()
                        .on(named("sync")))
                .make();
        LongStream withoutLake = LongStream.rangeClosed(1, 100).filter(seed -> seed % Simulation.LAKE_EVERY != 0);

        assertThat(failuresWith(mutant, withoutLake))
                .isNotEmpty()
                .allMatch(report -> report.contains("POWER_LOSS") || report.contains("FAILED_FSYNC"));
    }

    @Test
    void aSinkThatDoesNotCheckItsMarkerIsCaught() throws Exception {
        DynamicType mutant = new ByteBuddy()
                .redefine(Class.forName("io.frazil.iceberg.TableWriter"))
                .method(named("catchUp"))
                .intercept(StubMethod.INSTANCE)
                .make();
        LongStream withLake = LongStream.rangeClosed(1, 100).map(number -> number * Simulation.LAKE_EVERY);

        assertThat(failuresWith(mutant, withLake)).anyMatch(report -> report.matches("(?s).*_sink\\d+ lacks .*"));
    }

    private static List<String> failuresWith(DynamicType mutant, LongStream seeds) throws Exception {
        Object reports = new MutantLoader(mutant)
                .loadClass(Simulations.class.getName())
                .getMethod("failuresOf", long[].class)
                .invoke(null, (Object) seeds.toArray());
        return ((List<?>) reports).stream().map(String.class::cast).toList();
    }
}
