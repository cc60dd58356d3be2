/** Whether the fraud example's state levels off, and whether views stay fresh while a large one is created. */
package io.frazil.benchmarks.steadystate;
