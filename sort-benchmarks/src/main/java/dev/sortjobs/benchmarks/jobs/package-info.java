/** The whole-job comparison: times each contender as a process and reports the ratios. */
@NullMarked
package dev.sortjobs.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
