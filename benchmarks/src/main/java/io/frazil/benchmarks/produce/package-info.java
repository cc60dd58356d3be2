/** How fast producers are answered, beside Apache Kafka. */
package io.frazil.benchmarks.produce;
