/** Builds sort jobs: start at {@link dev.sortjobs.hadoop.SortJobs}. */
@NullMarked
package dev.sortjobs.hadoop;

import org.jspecify.annotations.NullMarked;
