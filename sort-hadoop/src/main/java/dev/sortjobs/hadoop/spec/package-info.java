/** Internal: what a job is asked to do, as it travels from the builder to the tasks. */
@NullMarked
package dev.sortjobs.hadoop.spec;

import org.jspecify.annotations.NullMarked;
