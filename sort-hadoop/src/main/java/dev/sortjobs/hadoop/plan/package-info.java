/** Internal: what is decided at submission, such as splits, bounds and memory. */
@NullMarked
package dev.sortjobs.hadoop.plan;

import org.jspecify.annotations.NullMarked;
