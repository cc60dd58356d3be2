package io.frazil.benchmarks.nexmark;

/** A topic that holds the generator's first {@code events}. */
public record Topic(String broker, String name, int partitions, int events) {}
