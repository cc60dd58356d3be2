package io.frazil.sqllogictest.simulation;

/** What can go wrong in an episode. Each strikes after a seeded number of changes to the disk. */
enum Fault {
    NONE,
    /** The process ends, and the system keeps all that it wrote. */
    KILL,
    /** Any part of what was not fsynced is lost. */
    POWER_LOSS,
    /** One fsync fails. As on Linux, what it should have written can still be read, but never reaches the disk. */
    FAILED_FSYNC,
    /** Only the reserve is free. */
    NEARLY_FULL_DISK,
    /** No file can grow, although the disk claimed to have room. */
    FULL_DISK,
    /** Nothing in the warehouse can be written or deleted. */
    LAKE_OUTAGE;

    boolean isCrash() {
        return this == KILL || this == POWER_LOSS;
    }
}
