/**
 * Seeded inputs for the benchmarks, and the checker of sorted outputs. Uses nothing of the library.
 */
@NullMarked
package dev.sortjobs.benchmarks.data;

import org.jspecify.annotations.NullMarked;
