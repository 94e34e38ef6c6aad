/** Internal: the map and reduce stages, and the hosting of users' code in them. */
@NullMarked
package dev.sortjobs.hadoop.task;

import org.jspecify.annotations.NullMarked;
