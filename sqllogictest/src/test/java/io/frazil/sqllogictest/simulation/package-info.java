/**
 * The real engine under seeded work and faults, checked against a model. {@code docs/guarantees.md} says what that shows.
 *
 * <p>A {@code Simulation} is a few episodes. Each arms one {@code Fault}, lets the {@code Workload} take some steps,
 * has the {@code Machine} recover, and has the {@code Checker} compare one moment with the {@code Model}.
 *
 * <p>Threads cannot be killed, so a crash is a cut: the {@code SimulatedDisk} stops recording, and no answer that comes
 * later is believed. The engine is then closed, and its folder is replaced by what the {@code DiskRecord} held at the cut.
 */
package io.frazil.sqllogictest.simulation;
