/** Internal: input files, run files, output and its commit. */
@NullMarked
package dev.sortjobs.hadoop.io;

import org.jspecify.annotations.NullMarked;
