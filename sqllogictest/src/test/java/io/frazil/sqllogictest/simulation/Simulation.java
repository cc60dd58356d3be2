package io.frazil.sqllogictest.simulation;

import io.frazil.core.error.SqlState;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.errors.KafkaStorageException;

/** The run of one seed. */
final class Simulation {
    /** Iceberg costs several times as much as all the rest, so only the seeds that are multiples of this have sinks. */
    static final int LAKE_EVERY = 10;

    private static final int EPISODES = 3;
    private static final List<Fault> FAULTS = List.of(
            Fault.KILL,
            Fault.KILL,
            Fault.POWER_LOSS,
            Fault.POWER_LOSS,
            Fault.POWER_LOSS,
            Fault.FAILED_FSYNC,
            Fault.NEARLY_FULL_DISK,
            Fault.FULL_DISK,
            Fault.LAKE_OUTAGE,
            Fault.LAKE_OUTAGE);
    private static final List<Fault> FAULTS_IN_RECOVERY = List.of(Fault.KILL, Fault.POWER_LOSS, Fault.FAILED_FSYNC);

    private final SplittableRandom seeds;
    private final boolean hasLake;
    private final List<String> trace = new CopyOnWriteArrayList<>();
    private int faultsStruck;

    Simulation(long seed) {
        seeds = new SplittableRandom(seed);
        hasLake = seed % LAKE_EVERY == 0;
    }

    /** What has been done so far. Any thread may ask. */
    String trace() {
        return String.join("\n", trace);
    }

    /** Throws if a promise is broken, and otherwise returns how many faults struck. */
    int run(Path dataFolder) throws IOException, SQLException {
        try (Machine machine = new Machine(dataFolder)) {
            Random chance = new Random(seeds.nextLong());
            start(machine, chance, false);
            Model model = new Model();
            Checker checker = new Checker(machine, model);
            Workload workload = new Workload(machine, model, checker, hasLake, step -> trace.add("  " + step));
            workload.createFirstRelation(chance);
            for (int episode = 0; episode < EPISODES; episode++) {
                suffer(machine, workload, new Random(seeds.nextLong()));
                recover(machine, workload, checker, new Random(seeds.nextLong()));
            }
            if (hasLake) {
                trace.add("read the lake");
                machine.sql("FLUSH");
                checker.checkMoment();
                checker.checkLake();
            }
            machine.stop(false, chance);
            return faultsStruck;
        }
    }

    /** Each step has a seed of its own, so that where one is cut short has no bearing on the others. */
    private void suffer(Machine machine, Workload workload, Random chance) throws IOException {
        Fault fault = FAULTS.get(chance.nextInt(FAULTS.size() - (hasLake ? 0 : 2)));
        long[] steps = chance.longs(chance.nextInt(4, 12)).toArray();
        int afterChanges = chance.nextInt(steps.length * (hasLake ? 10 : 4));
        trace.add(fault + " after " + afterChanges + " changes to the disk");
        machine.disk().arm(fault, afterChanges);
        try {
            for (long step : steps) {
                workload.step(new Random(step), fault);
            }
        } catch (Unanswered e) {
            trace.add("  unanswered: " + e.getMessage());
            if (!machine.disk().hasStruck() || !explains(fault, e)) {
                throw e;
            }
        }
        boolean stopsCleanly = chance.nextInt(5) == 0;
        if (fault.isCrash() && !stopsCleanly) {
            machine.disk().cut();
        }
        faultsStruck += machine.disk().hasStruck() || machine.disk().isCut() ? 1 : 0;
        if (!fault.isCrash()) {
            machine.disk().arm(Fault.NONE, 0);
        }
        if (machine.disk().isCut() || stopsCleanly) {
            trace.add(machine.disk().isCut() ? "crash" : "stop");
            machine.stop(fault == Fault.POWER_LOSS, chance);
            start(machine, chance, true);
        }
    }

    /** A nearly full disk may only refuse new data, and an outage only the creation of a sink. */
    private static boolean explains(Fault fault, Unanswered failure) {
        String request = failure.getMessage();
        return switch (fault) {
            case NEARLY_FULL_DISK ->
                failure.getCause() instanceof KafkaStorageException
                        || (Workload.hasState(failure, SqlState.DISK_FULL)
                                && !request.matches("(?s)(DROP|CHECKPOINT).*"));
            case LAKE_OUTAGE -> request.startsWith("CREATE SINK");
            default -> true;
        };
    }

    private void start(Machine machine, Random chance, boolean hasData) throws IOException {
        if (chance.nextInt(hasData ? 5 : 20) == 0) {
            Fault fault = FAULTS_IN_RECOVERY.get(chance.nextInt(FAULTS_IN_RECOVERY.size()));
            int afterChanges = chance.nextInt(50);
            trace.add("start, with " + fault + " after " + afterChanges + " changes to the disk");
            machine.start(chance, fault, afterChanges);
            if (!machine.disk().isCut() && !machine.disk().hasFailed()) {
                return;
            }
            faultsStruck++;
            machine.disk().cut();
            machine.stop(fault == Fault.POWER_LOSS, chance);
        }
        trace.add("start");
        machine.start(chance, Fault.NONE, 0);
    }

    /** A write that failed in the background may stop the engine only now. */
    private void recover(Machine machine, Workload workload, Checker checker, Random chance) throws IOException {
        while (true) {
            try {
                trace.add("check");
                workload.reconcile();
                checker.checkMoment();
                return;
            } catch (Unanswered e) {
                if (!machine.isEnding()) {
                    throw e;
                }
                trace.add("crash");
                machine.stop(false, chance);
                start(machine, chance, true);
            }
        }
    }
}
