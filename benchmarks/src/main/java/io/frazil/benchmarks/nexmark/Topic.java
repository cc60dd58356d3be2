package io.frazil.benchmarks.nexmark;

/** A topic that holds the generator's first {@code events}, dealt in turn to its partitions. */
public record Topic(String broker, String name, int partitions, int events) {}
