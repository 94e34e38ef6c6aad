/** Internal: the command line. */
@NullMarked
package dev.sortjobs.hadoop.cli;

import org.jspecify.annotations.NullMarked;
