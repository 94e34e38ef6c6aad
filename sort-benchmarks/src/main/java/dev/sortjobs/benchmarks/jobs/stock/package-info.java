/** The workloads as a Hadoop user would write them by hand. Uses nothing of the library. */
@NullMarked
package dev.sortjobs.benchmarks.jobs.stock;

import org.jspecify.annotations.NullMarked;
