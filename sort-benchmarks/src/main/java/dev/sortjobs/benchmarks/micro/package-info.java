/** JMH benchmarks of single steps of a sort, each beside what Hadoop or the JDK has for it. */
@NullMarked
package dev.sortjobs.benchmarks.micro;

import org.jspecify.annotations.NullMarked;
